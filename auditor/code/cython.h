// What a Cython file offers to Python. There is no grammar for it here, so its declarations are read by their lines.
#pragma once

#include <string_view>

#include "code/definitions.h"

namespace checkdocs {

// The module, with its classes, functions and variables. They have no nodes, and every owner among them is open.
Definition read_cython_module(std::string_view text);

}  // namespace checkdocs
