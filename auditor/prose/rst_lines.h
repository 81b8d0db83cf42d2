// RST's structure is its indentation, so its parsers work on runs of lines.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/excerpt.h"

namespace checkdocs::rst {

struct Line {
  std::string_view text;  // a view into the excerpt, with no white space at either end
  size_t indent = 0;      // in columns, from the edge of the block that is being read

  bool is_blank() const { return text.empty(); }
};
// A block is read once, so its reader moves the edge in place and copies nothing.
using Lines = std::span<Line>;

std::vector<Line> lines_of(const Excerpt& text);

// The lines up to the first blank one.
Lines until_blank(Lines lines);
// The first `skipped` lines and the indented ones after them, without the blank ones at the end.
Lines indented_run(Lines lines, size_t skipped);
Lines without_blank_edges(Lines lines);
// Moves the edge to the least indented line.
Lines dedent(Lines lines);

Excerpt join_lines(const Excerpt& source, Lines lines);
Span span_of_lines(const Excerpt& source, Lines lines);

}  // namespace checkdocs::rst
