#pragma once

#include <optional>

#include "base/regex.h"
#include "graph/history/history.h"

namespace checkdocs {

// The commit after which a file, which no longer matches a pattern, last did. It reads a dozen or two past versions.
std::optional<Removal> removal_of_text(const Codebase& code, const File& file, const Regex& pattern);

}  // namespace checkdocs
