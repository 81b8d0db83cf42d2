#pragma once

#include <optional>
#include <string_view>

#include "graph/codebase.h"
#include "source/timeline.h"

namespace checkdocs {

// A commit at which an entry of a docstring or Doxygen comment named a parameter, if we find one. `entry` is the name
// in that entry, as a view into the file.
std::optional<Commit> written_for_a_parameter(std::string_view entry, std::string_view callee, const File& file,
                                              const Codebase& code);

}  // namespace checkdocs
