#pragma once

#include <optional>
#include <vector>

#include "graph/names/name_claims.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// One mention, with all that is needed to judge it.
struct NameClaim {
  const Mention& mention;
  const NameClaims& claims;
  const File& page;  // or the source file of a docstring
  const Context& context;

  // The page's own excuse for it, or that of the page that this one is translated from.
  std::optional<std::string> excuse() const;
  // The same, but code on the page that defines what we have just renamed is a copy of ours, or overrides it.
  std::optional<std::string> excuse(const Removal& removal, std::string_view name) const;
  // Whether the page already had a word while the thing of that name still existed. If it did not, a common word is
  // likelier a coincidence than a reference. Nothing if history does not have the page at that time.
  std::optional<bool> was_written_before(const Removal& removal, std::string_view word) const;
  // Whether the words tell of the change: the passage gives the successor too, or the very commit wrote their line.
  bool knows_of(const Removal& removal) const;
  // Whether that commit also edited the page, and so its author saw what the page says.
  bool was_edited_with(const Removal& removal) const;
  // The mentions that lead the other items of its list, or the other rows of its table. None unless it leads one.
  std::vector<const Mention*> peers() const;
  // The place of a view into the mention's text.
  Place place_of(std::string_view part) const;
  // Offers `successor` for `part` of the mention's text, if there is one.
  Verdict suggest(Verdict verdict, std::string_view part, std::string_view successor) const;
};

// Whether pages may still be written from memory of what it took away.
bool is_recent(const Removal& removal);

// Whether it went years, or a thousand commits, ago.
bool is_long_ago(const Removal& removal, const Codebase& code);

// Whether the commit that took it away also changed the submodules, in one of which it may live on.
bool may_have_moved_out(const Removal& removal, const Codebase& code);

using JudgeMention = std::optional<Verdict> (*)(const NameClaim&);

// Judges each mention of a kind; nothing means that it is another rule's. Bare words and tokens of code that turn out
// to be unknown are not recorded: they never claimed to be ours.
void judge_mentions(const Context& context, Ledger& ledger, Mention::Kind kind, JudgeMention judge);
void judge_mentions(const Context& context, Ledger& ledger, Mention::Kind kind, JudgeMention judge, const File& page,
                    const NameClaims& claims);

}  // namespace checkdocs::rules
