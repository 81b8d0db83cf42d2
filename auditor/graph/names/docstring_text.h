#pragma once

#include <string_view>

#include "code/tokens.h"
#include "graph/codebase.h"
#include "prose/document.h"

namespace checkdocs {

// Whether a name in a docstring is worth a closer look, as far as words and paths tell without any parsing.
bool is_suspect_name(std::string_view name, const Codebase& code);

// A file's docstrings or Doxygen comments as one page, but only those with a suspect name: between backticks in Python,
// and with a `::` in C++. Nearly all names are plainly right, and parsing every docstring would cost more than the
// docs.
Document read_suspect_docstrings(const File& file, const Codebase& code);

// Whether a token is a Python string or a Doxygen comment.
bool is_documentation(const Token& token, Language language);

}  // namespace checkdocs
