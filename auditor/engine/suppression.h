#pragma once

#include <vector>

#include "engine/audit.h"
#include "engine/selection.h"

namespace checkdocs {

// Whether a comment in the file silences this rule on this line.
bool is_suppressed(const File& file, size_t line, const Rule& rule);

// The verdicts of `unused-suppression`, given those of all other rules.
std::vector<Judgement> judge_suppressions(const Project& project, const Selection& selection, const Audit& audit);

}  // namespace checkdocs
