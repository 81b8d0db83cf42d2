// The parameter lists of docstrings and Doxygen comments. Everything returned is a view into the text given.
#pragma once

#include <string_view>
#include <vector>

namespace checkdocs {

struct DocumentedParameter {
  std::string_view name;            // without stars or markup
  std::string_view type;            // all that stands for it, as in "int, optional, default 3"; may be empty
  std::string_view description;     // with its wrapped lines
  bool is_keyword_section = false;  // under "Keyword Args" or "Other Parameters"
};

// In the Google, NumPy and Sphinx styles.
std::vector<DocumentedParameter> docstring_parameters(std::string_view docstring);

// Each `@param` or `\param`.
std::vector<DocumentedParameter> doxygen_parameters(std::string_view comment);

}  // namespace checkdocs
