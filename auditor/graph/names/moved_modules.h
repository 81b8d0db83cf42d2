// Submodules that history moved, in packages that are too open for the resolver to call a name absent.
#pragma once

#include <optional>
#include <string_view>

#include "graph/history/history.h"

namespace checkdocs {

struct MovedModule {
  std::string_view part;  // of the dotted name
  Removal removal;
};

// The part of a dotted name that was a submodule, has another path now, and is not served under its old name.
std::optional<MovedModule> moved_module_in(std::string_view name, const Codebase& code);

}  // namespace checkdocs
