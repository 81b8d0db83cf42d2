#pragma once

#include <optional>
#include <string_view>

#include "graph/history/history.h"

namespace checkdocs {

// The commit that took an op's schema out of one of the files that hold its namespace's other schemas.
std::optional<Removal> removal_of_op(const Codebase& code, std::string_view name_space, std::string_view name);

}  // namespace checkdocs
