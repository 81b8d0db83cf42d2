// What the checks over sets share.
#pragma once

#include <vector>

#include "graph/policy/sets.h"
#include "rules/rule.h"

namespace checkdocs {

// With the repositories that the command line links.
Set find_set(const Context& context, const SetSpec& spec);
Set find_set(const Context& context, const SetSource& source);

// Whether a set can decide anything. If it lacks a linked repository, the ledger learns that the term was not checked;
// if it is merely empty, that is for `unmatched-config` to say.
bool can_decide(const Set& set, const Term& term, Ledger& ledger);

// Finds names in a set, which must outlive it.
class SetIndex {
 public:
  explicit SetIndex(const Set& set);

  // The position of the member that a name or one of its spellings stands for.
  std::optional<size_t> position_of(const Member& member) const;
  // Also among the words that the set mentions. A member that the config lists has an empty place.
  std::optional<Place> place_of(const Member& member) const;

 private:
  const Set& set_;
  StringMap<size_t> names_;
  StringMap<size_t> spellings_;
};

// The fewest entries that must move for the rest to be in order, as indices into `positions`.
std::vector<size_t> out_of_order(const std::vector<size_t>& positions);

}  // namespace checkdocs
