#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// The same text, at the same offsets, without the macros that derail the grammar. Those that only decorate a
// declaration, or that open or close a namespace, become spaces: `class LIB_API Foo` would parse as a function. A call
// that stands alone gets the semicolon that it lacks.
std::string blank_attribute_macros(std::string_view text);

// Whether a word is spelled as macros are: capitals, digits and underscores.
bool is_macro_name(std::string_view word);

// By its name, as in `LIB_BEGIN_NAMESPACE` and `LIB_NAMESPACE_END`.
bool opens_namespace(std::string_view word);
bool closes_namespace(std::string_view word);

}  // namespace checkdocs
