// The parameter lists of docstrings and Doxygen comments. Everything returned is a view into the text given.
#pragma once

#include <string_view>
#include <vector>

namespace checkdocs {

struct DocumentedParameter {
  std::string_view name;         // without stars or markup
  std::string_view type;         // all that stands for it, as in "int, optional, default 3"; may be empty
  std::string_view description;  // with its wrapped lines
  bool is_field = false;         // `:param` or `@param` marks it, so it is no line of prose
};

// In the Google, NumPy, Sphinx, Epydoc, PEP 257, Markdown and Doxygen styles.
std::vector<DocumentedParameter> docstring_parameters(std::string_view docstring);

// Those of a class's "Attributes" section.
std::vector<DocumentedParameter> docstring_attributes(std::string_view docstring);

// Each `@param` or `\param`.
std::vector<DocumentedParameter> doxygen_parameters(std::string_view comment);
// Each `@tparam`.
std::vector<DocumentedParameter> doxygen_template_parameters(std::string_view comment);

}  // namespace checkdocs
