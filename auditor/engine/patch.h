#pragma once

#include <string>
#include <vector>

#include "engine/project.h"
#include "model/finding.h"

namespace checkdocs {

// The findings' edits, as `git apply` takes them. Each file keeps its encoding and line ends. Of two findings whose
// edits overlap, the later is left for the next run.
std::string make_patch(const Project& project, const std::vector<Finding>& findings);

}  // namespace checkdocs
