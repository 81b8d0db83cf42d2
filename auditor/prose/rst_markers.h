// What the start of a line says about the RST block that it begins. Lengths are 0 where there is no such marker.
#pragma once

#include <string_view>

#include "prose/rst_lines.h"

namespace checkdocs::rst {

// One punctuation mark, repeated: under or over a title, or alone as a transition.
bool is_adornment(std::string_view text);
bool is_punctuation(char c);
// Whether `marker` is the whole of the text's first word.
bool starts_with_word(std::string_view text, std::string_view marker);

size_t bullet_length(Lines lines);
size_t enumerator_length(Lines lines);  // "1.", "(a)", "iv)", "#."
size_t field_length(Lines lines);       // ":param x:"
size_t options_length(Lines lines);     // "-o FILE, --output=FILE"

// The first colon that ends a name: it is not escaped, and white space or nothing follows it.
size_t find_closing_colon(std::string_view text, size_t from);

}  // namespace checkdocs::rst
