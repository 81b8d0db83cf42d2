#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// The same text, at the same offsets, with macros that only decorate a declaration overwritten by spaces. They derail
// the grammar: `class LIB_API Foo` would parse as a function.
std::string blank_attribute_macros(std::string_view text);

}  // namespace checkdocs
