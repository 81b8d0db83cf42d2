// Python that may not parse, cut into its logical lines, so that each can be tried alone. A fragment then does as well
// as a program, and one error hides no other.
#pragma once

#include <string_view>
#include <vector>

#include "code/atoms.h"

namespace checkdocs {

// Where its brackets or quotes do not show how far a statement reaches, its indentation does.
std::vector<Atoms> python_statements(Atoms atoms);

// Whether it starts as one that leads to a block.
bool is_header(Atoms statement);

// The offset at which a statement stops being ordinary Python, or npos. Zero if it cannot even be cut into tokens.
size_t error_in_statement(std::string_view statement);
// The grammar also knows rare syntax, and Python 2.
bool grammar_accepts_statement(std::string_view statement);

}  // namespace checkdocs
