#include "lsp/positions.h"

#include "base/unicode.h"

namespace checkdocs::lsp {
namespace {

// Moves past one character, and returns how many units it has.
size_t step(std::string_view text, size_t& at, Unit unit) {
  const size_t start = at;
  const char32_t code_point = next_code_point(text, at);
  if (unit == Unit::utf8) return at - start;
  return unit == Unit::utf16 && code_point > 0xFFFF ? 2 : 1;
}

}  // namespace

size_t offset_of(std::string_view text, Point point, Unit unit) {
  size_t at = 0;
  for (size_t line = 0; line < point.line && at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n")) ++line;
  }
  for (size_t units = 0, next = at; at < text.size() && text[at] != '\n' && text[at] != '\r'; at = next) {
    units += step(text, next, unit);
    if (units > point.character) break;
  }
  return at;
}

Point point_of(const Text& text, size_t offset, Unit unit) {
  offset = std::min(offset, text.view().size());
  const size_t line = text.line_of(offset);
  Point point{line - 1, 0};
  for (size_t at = text.line_span(line).begin; at < offset;) point.character += step(text.view(), at, unit);
  return point;
}

}  // namespace checkdocs::lsp
