#pragma once

#include <optional>

#include "graph/name_claims.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// One mention, with all that is needed to judge it.
struct NameClaim {
  const Mention& mention;
  const NameClaims& claims;
  const File& page;
  const Context& context;

  std::optional<std::string> excuse() const { return claims.excuse(mention); }
  // The place of a view into the mention's text.
  Place place_of(std::string_view part) const;
};

// Judges each mention of a kind; nothing means that it is another rule's. Bare words and tokens of code that turn out
// to be unknown are not recorded: they never claimed to be ours.
void judge_mentions(const Context& context, Ledger& ledger, Mention::Kind kind,
                    std::optional<Verdict> (*judge)(const NameClaim&));

}  // namespace checkdocs::rules
