#pragma once

#include <optional>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

// For each line of a file, the oldest state of the timeline in which that text has stood in it without a break; the
// first entry is line 1. A line that is older than the search goes, or than a shallow clone, has nothing.
std::vector<std::optional<size_t>> line_ages(const Timeline& timeline, const File& file);

}  // namespace checkdocs
