#pragma once

#include <optional>

#include "graph/names/name_claims.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// One mention, with all that is needed to judge it.
struct NameClaim {
  const Mention& mention;
  const NameClaims& claims;
  const File& page;
  const Context& context;

  std::optional<std::string> excuse() const { return claims.excuse(mention); }
  // Whether the page already had a word while the thing of that name still existed. If it did not, a common word is
  // likelier a coincidence than a reference. Nothing if history does not have the page at that time.
  std::optional<bool> was_written_before(const Removal& removal, std::string_view word) const;
  // Whether the passage gives the successor too, and so tells of the change.
  bool names_successor(const Removal& removal) const;
  // The place of a view into the mention's text.
  Place place_of(std::string_view part) const;
};

// Judges each mention of a kind; nothing means that it is another rule's. Bare words and tokens of code that turn out
// to be unknown are not recorded: they never claimed to be ours.
void judge_mentions(const Context& context, Ledger& ledger, Mention::Kind kind,
                    std::optional<Verdict> (*judge)(const NameClaim&));

}  // namespace checkdocs::rules
