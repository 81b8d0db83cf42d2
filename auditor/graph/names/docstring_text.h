#pragma once

#include <functional>
#include <string_view>

#include "graph/file.h"
#include "prose/document.h"

namespace checkdocs {

// The docstrings of a Python file as one page, but only those that have a name between backticks which `is_suspect`.
// Nearly all names are plainly right, and parsing every docstring would cost more than all the docs do.
Document read_suspect_docstrings(const File& file, const std::function<bool(std::string_view name)>& is_suspect);

}  // namespace checkdocs
