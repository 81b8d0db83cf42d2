// Names that a Python module or class gets from outside its own text: from the build, or from code that runs.
#pragma once

#include <string_view>

#include "graph/resolver/modules.h"
#include "graph/resolver/resolver.h"

namespace checkdocs {

// Whether the build may make a module of this name in a package.
bool may_be_built(const PythonModule& package, std::string_view name, const Codebase& code);

// A file of the product that may set this name on the owner; null if there is none.
const File* file_that_may_set(const Symbol& owner, std::string_view name, const Codebase& code);

// Whether source text has this as the whole of a string literal.
bool has_string(std::string_view text, std::string_view value);

}  // namespace checkdocs
