#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// Decodes the code point at `at` and moves past it. A byte that is not UTF-8 gives U+FFFD.
char32_t next_code_point(std::string_view text, size_t& at);
void append_code_point(std::string& text, char32_t code_point);
size_t count_code_points(std::string_view text);
bool is_utf8(std::string_view text);

// Terminal cells: two for East Asian wide characters and emoji, none for combining marks.
size_t display_width(char32_t code_point);
size_t display_width(std::string_view text);

// Valid UTF-8 on one line, with control and direction characters spelled out: safe to print on a terminal.
std::string printable(std::string_view text);

}  // namespace checkdocs
