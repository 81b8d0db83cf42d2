#pragma once

#include "rules/rule.h"

namespace checkdocs {

// Whether a warning of Sphinx is about the fault that another rule has found.
bool repeats_own_finding(const Judgement& warning, const Judgement& other);

}  // namespace checkdocs
