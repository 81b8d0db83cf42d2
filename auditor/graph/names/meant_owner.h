// A slip of the pen in the first part of a qualified name.
#pragma once

#include <string_view>

#include "graph/codebase.h"

namespace checkdocs {

// The one package, module or class that is a slip from a first part which no code has, and with which the whole name is
// found; empty if there is none.
std::string_view meant_owner(std::string_view name, const Codebase& code);

}  // namespace checkdocs
