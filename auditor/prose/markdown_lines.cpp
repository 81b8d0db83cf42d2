#include "prose/markdown_lines.h"

#include "base/limits.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

constexpr size_t tab_width = 4;
constexpr size_t code_indent = 4;

bool take_quote(LineRest& line) {
  if (line.indent() >= code_indent || !line.content().starts_with('>')) return false;
  line = {trim_left(line.text).substr(1)};
  line.unindent(1);
  return true;
}

// The size of the bullet or number that `text` starts with, or 0.
size_t size_of_marker(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (digits == text.size() || digits > 9 || !contains(digits > 0 ? ".)" : "-+*", text[digits])) return 0;
  return digits + 1 == text.size() || is_space(text[digits + 1]) ? digits + 1 : 0;
}

// The item's width, or 0 if none starts here.
size_t take_item(LineRest& line, bool interrupts) {
  const size_t indent = line.indent();
  const auto content = line.content();
  const size_t marker = size_of_marker(content);
  if (marker == 0 || indent >= code_indent) return 0;
  const bool is_rule = content.size() > 2 && trim_left(content, content[0] == '*' ? "* " : "- ").empty();
  const bool may_interrupt = marker < content.size() && (marker == 1 || (marker == 2 && content[0] == '1'));
  if (is_rule || (interrupts && !may_interrupt)) return 0;
  line = {trim_left(line.text).substr(marker)};
  const size_t gap = line.is_blank() || line.indent() > code_indent ? 1 : line.indent();
  line.unindent(gap);
  return indent + marker + gap;
}

}  // namespace

size_t LineRest::indent() const {
  size_t columns = spare;
  for (const char c : text) {
    if (c != ' ' && c != '\t') break;
    columns += c == ' ' ? 1 : tab_width - columns % tab_width;
  }
  return columns;
}

bool LineRest::is_blank() const { return trim_left(text).empty(); }

std::string_view LineRest::content() const { return trim(text); }

void LineRest::unindent(size_t columns) {
  while (spare < columns && (text.starts_with(' ') || text.starts_with('\t'))) {
    spare += text[0] == ' ' ? 1 : tab_width;
    text.remove_prefix(1);
  }
  spare -= std::min(spare, columns);
}

size_t Containers::enter(LineRest& line) const {
  size_t entered = 0;
  for (const size_t width : widths_) {
    LineRest inner = line;
    // Only the columns that matter are measured, so that deep indentation is not read once for each level.
    const bool is_indented = LineRest{line.text.substr(0, width), line.spare}.indent() >= width;
    if (width == 0 ? !take_quote(inner) : !is_indented && !line.is_blank()) break;
    inner.unindent(width);
    line = inner;
    ++entered;
  }
  return entered;
}

bool Containers::open(LineRest& line, size_t kept, bool in_paragraph) {
  bool opened = false;
  while (kept <= limits::nesting) {
    const bool is_quote = take_quote(line);
    const size_t width = is_quote ? 0 : take_item(line, in_paragraph && !opened && kept == depth());
    if (!is_quote && width == 0) break;
    widths_.resize(kept++);
    widths_.push_back(width);
    opened = true;
  }
  return opened;
}

size_t delimited_columns(std::string_view content) {
  if (content.find_first_not_of("|-: \t") != npos || content.find_first_of("|:") == npos) return 0;
  const auto cells = split_cells(content);
  return std::ranges::all_of(cells, [](std::string_view cell) { return contains(cell, '-'); }) ? cells.size() : 0;
}

std::vector<std::string_view> split_cells(std::string_view row) {
  row = without_prefix(trim(row), "|");
  std::vector<std::string_view> cells;
  size_t begin = 0;
  for (size_t at = row.find('|'); at != npos; at = row.find('|', at + 1)) {
    if (at > 0 && row[at - 1] == '\\') continue;
    cells.push_back(trim(row.substr(begin, at - begin)));
    begin = at + 1;
  }
  if (begin < row.size()) cells.push_back(trim(row.substr(begin)));
  return cells;
}

}  // namespace checkdocs
