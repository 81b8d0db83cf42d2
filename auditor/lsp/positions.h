#pragma once

#include <cstddef>
#include <string_view>

#include "base/text.h"

namespace checkdocs::lsp {

// What a client counts along a line.
enum class Unit { utf8, utf16, utf32 };

// A position as the protocol has it: both start at 0.
struct Point {
  size_t line = 0;
  size_t character = 0;
};

struct Range {
  Point start;
  Point end;
};

// Lines end in LF, CRLF or CR. A point past its line's end means that end, and one inside a character its start.
size_t offset_of(std::string_view text, Point point, Unit unit);
Point point_of(const Text& text, size_t offset, Unit unit);

}  // namespace checkdocs::lsp
