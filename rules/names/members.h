// Qualified names whose owner is ours.
#pragma once

#include "graph/resolver/resolver.h"
#include "rules/names/claims.h"

namespace checkdocs::rules {

// The owner is closed, and lacks it.
Verdict judge_absent_member(const NameClaim& claim, const Resolution& resolution);
// The owner is open, so only a near miss of one of its members tells. Nothing if there is none.
std::optional<Verdict> judge_misspelled_member(const NameClaim& claim, const Resolution& resolution);

// `Class.member`, where no code has the class, but one a letter away has the member.
std::optional<Verdict> judge_misspelled_owner(const NameClaim& claim);

}  // namespace checkdocs::rules
