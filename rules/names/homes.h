#pragma once

#include "rules/names/claims.h"

namespace checkdocs::rules {

// For a lone name that its sentence places in a file or a class: a finding if it is not there, although both may still
// exist. Nothing if the sentence gives it no home, or the right one.
std::optional<Verdict> judge_stated_home(const NameClaim& claim);

}  // namespace checkdocs::rules
