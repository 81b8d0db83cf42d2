// Finds docstrings and Doxygen comments that list parameters, without parsing their file. Most agree with the
// declaration beside them at a glance, and only the rest need a syntax tree.
#pragma once

#include <string_view>
#include <vector>

#include "code/docstrings.h"
#include "code/parameters.h"

namespace checkdocs {

// Views into the file's text.
struct DocumentedCode {
  std::string_view declaration;  // a `def` or `class` up to its docstring; C++ up to its body
  std::string_view comment;
  std::vector<DocumentedParameter> parameters;
};

std::vector<DocumentedCode> find_docstrings(std::string_view python);
// The rest of the function or class, after its docstring.
std::string_view body_after(const DocumentedCode& code, std::string_view python);
// Those of a `def`, or of a class's own `__init__`, or else the class's annotated fields. None if the text does not
// tell.
std::vector<Parameter> parameters_at_a_glance(const DocumentedCode& code, std::string_view python);
// The name of the class that has the method whose docstring holds an offset; empty if there is none.
std::string_view class_of_method_at(std::string_view python, size_t offset);

std::vector<DocumentedCode> find_doxygen_comments(std::string_view cpp);

}  // namespace checkdocs
