// What a name in an example was meant to be, where the example binds nothing like it.
#pragma once

#include <string>
#include <string_view>

#include "graph/codebase.h"

namespace checkdocs {

// For a name that no code has: the one that the product defines with a letter more, less or other, or with its words in
// another order. Unless they are long, `page` must have that one too. Empty if there is none, or several.
std::string_view definition_like(std::string_view written, const File& page, const Codebase& code);

// A builtin or a constant of Python's, for a name that has two of its letters swapped; or empty.
std::string builtin_like(std::string_view written);

}  // namespace checkdocs
