#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// The same text, at the same offsets, without the macros that derail the grammar. Those that only decorate a
// declaration become spaces: `class LIB_API Foo` would parse as a function. Those that open and close a namespace
// become an unnamed namespace, whose node starts with the macro.
std::string blank_attribute_macros(std::string_view text);

// Whether a word is spelled as macros are: capitals, digits and underscores.
bool is_macro_name(std::string_view word);

}  // namespace checkdocs
