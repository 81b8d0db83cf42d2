#include "prose/rst_tables.h"

#include <map>
#include <optional>
#include <set>

#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs::rst {
namespace {

using Measure = size_t (*)(char32_t);

// docutils gives a column to the selector that makes a symbol an emoji, as terminals that draw it wide do.
size_t docutils_width(char32_t c) { return c == 0xfe0f ? 1 : display_width(c); }

// A line that is addressed by display column.
class Ruled {
 public:
  Ruled(const Line& line, Measure measure) : text_(line.text), indent_(line.indent) {
    for (size_t at = 0; at < text_.size();) {
      const auto begin = static_cast<uint32_t>(at);
      const char32_t c = next_code_point(text_, at);
      offsets_.insert(offsets_.end(), c == '\t' ? 8 - width() % 8 : c < 0x80 ? 1 : measure(c), begin);
    }
  }

  size_t width() const { return indent_ + offsets_.size(); }
  char operator[](size_t column) const { return column < indent_ || column >= width() ? ' ' : text_[offset(column)]; }

  Line cut(Span columns) const {
    const auto part = text_.substr(offset(columns.begin), offset(columns.end) - offset(columns.begin));
    const auto text = trim(part);
    if (text.empty()) return {part.substr(0, 0)};
    return {text, static_cast<size_t>(text.data() - part.data()) + indent_ - std::min(indent_, columns.begin)};
  }

 private:
  size_t offset(size_t column) const {
    return column < indent_ ? 0 : column < width() ? offsets_[column - indent_] : text_.size();
  }

  std::string_view text_;
  size_t indent_;
  std::vector<uint32_t> offsets_;
};

Excerpt cut_cell(const Excerpt& source, std::span<const Ruled> rows, Span columns) {
  std::vector<Line> lines;
  for (const auto& row : rows) lines.push_back(row.cut(columns));
  const Lines content = without_blank_edges(dedent(lines));
  return content.empty() && !lines.empty() ? source.slice(lines.front().text) : join_lines(source, content);
}

bool is_made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == npos;
}

bool is_grid_top(std::string_view text) {
  return text.size() >= 5 && text.starts_with("+-") && text.ends_with("-+") && is_made_of(text, "+-");
}

// Traces each cell from its top left corner.
class Grid {
 public:
  struct Cell {
    size_t top, left, bottom, right;
  };

  explicit Grid(Lines lines) {
    const size_t width = lines.front().text.size();
    for (const auto& line : lines) {
      // Editors disagree on the width of emoji; the right edge shows which way this line was measured.
      rows_.emplace_back(line, docutils_width);
      for (const Measure measure : {static_cast<Measure>(display_width), +[](char32_t) { return size_t{1}; }}) {
        if (rows_.back().width() != width) rows_.back() = Ruled(line, measure);
      }
      steps_left_ += 16 * line.text.size();
    }
  }

  const std::vector<Ruled>& rows() const { return rows_; }

  // None, unless they fill the table.
  std::vector<Cell> cells() {
    const size_t width = rows_.front().width();
    if (std::ranges::any_of(rows_, [&](const Ruled& row) { return row.width() != width; })) return {};
    std::vector<Cell> found;
    std::vector<size_t> filled_to(width - 1, 0);
    for (std::set<std::pair<size_t, size_t>> corners{{0, 0}}; !corners.empty(); corners.erase(corners.begin())) {
      const auto [top, left] = *corners.begin();
      if (top + 1 == rows_.size() || left + 1 == width || top < filled_to[left]) continue;
      const auto cell = trace(top, left);
      if (!cell) continue;
      std::fill(filled_to.data() + left, filled_to.data() + cell->right, cell->bottom);
      found.push_back(*cell);
      corners.insert({{top, cell->right}, {cell->bottom, left}});
    }
    if (std::ranges::any_of(filled_to, [&](size_t row) { return row + 1 != rows_.size(); })) return {};
    return found;
  }

 private:
  bool is_drawn(size_t row, size_t column, std::string_view marks) {
    if (steps_left_ == 0 || row >= rows_.size()) return false;
    --steps_left_;
    return contains(marks, rows_[row][column]);
  }

  std::optional<Cell> trace(size_t top, size_t left) {
    for (size_t right = left + 1; is_drawn(top, right, "+-="); ++right) {
      if (rows_[top][right] != '+') continue;
      for (size_t bottom = top + 1; is_drawn(bottom, right, "+|"); ++bottom) {
        const Cell cell{top, left, bottom, right};
        if (rows_[bottom][right] == '+' && is_closed(cell)) return cell;
      }
    }
    return std::nullopt;
  }

  bool is_closed(const Cell& cell) {
    for (size_t column = cell.right - 1; column > cell.left; --column) {
      if (!is_drawn(cell.bottom, column, "+-=")) return false;
    }
    for (size_t row = cell.top + 1; row < cell.bottom; ++row) {
      if (!is_drawn(row, cell.left, "+|")) return false;
    }
    return is_drawn(cell.bottom, cell.left, "+");
  }

  std::vector<Ruled> rows_;
  size_t steps_left_ = 0;
};

void number_keys(std::map<size_t, size_t>& edges) {
  size_t number = 0;
  for (auto& edge : edges) edge.second = number++;
}

DrawnTable read_grid_table(const Excerpt& source, Lines lines) {
  DrawnTable table;
  const auto is_row = [](const Line& line) {
    return line.indent == 0 && !line.is_blank() && contains("+|", line.text[0]);
  };
  table.line_count = static_cast<size_t>(std::ranges::find_if_not(lines, is_row) - lines.begin());
  Grid grid(lines.first(table.line_count));
  const auto cells = grid.cells();

  std::map<size_t, size_t> row_at;
  std::map<size_t, size_t> column_at;
  for (const auto& cell : cells) row_at[cell.top] = column_at[cell.left] = 0;
  number_keys(row_at);
  number_keys(column_at);
  if (!table.text.admits(row_at.size(), column_at.size())) return table;

  for (const auto& [top, number] : row_at) {
    if (contains(lines[top].text, "+=") && is_made_of(lines[top].text, "+=")) table.text.header_rows = number;
    table.text.rows.emplace_back(column_at.size(), source.slice(lines[top + 1].text.substr(0, 0)));
  }
  for (const auto& cell : cells) {
    const auto rows = std::span(grid.rows()).subspan(cell.top + 1, cell.bottom - cell.top - 1);
    if (!rows.empty())
      table.text.rows[row_at[cell.top]][column_at[cell.left]] = cut_cell(source, rows, {cell.left + 1, cell.right});
  }
  return table;
}

bool is_border(const Line& line) { return line.indent == 0 && is_made_of(line.text, "= "); }
bool is_span_line(const Line& line) { return line.indent == 0 && is_made_of(line.text, "- "); }

std::vector<Span> columns_of(std::string_view border) {
  std::vector<Span> columns;
  for (const auto run : split_words(border)) {
    const auto begin = static_cast<size_t>(run.data() - border.data());
    columns.push_back({begin, begin + run.size()});
  }
  return columns;
}

// `spans` are the columns of the line under the row, which may join some of the table's.
std::vector<Excerpt> cut_row(const Excerpt& source, Lines lines, const std::vector<Span>& columns,
                             const std::vector<Span>& spans) {
  std::vector<Ruled> rows;
  for (const auto& line : lines) rows.emplace_back(line, docutils_width);
  std::vector<Excerpt> cells;
  for (const auto& column : columns) {
    const auto span = std::ranges::lower_bound(spans, column.begin, {}, &Span::begin);
    const bool starts_here = span != spans.end() && span->begin == column.begin;
    const size_t end = !starts_here ? column.begin : span + 1 == spans.end() ? npos : (span + 1)->begin;
    cells.push_back(cut_cell(source, rows, {column.begin, end}));
  }
  return cells;
}

// A table ends at its third border, or at one with a blank line after it.
size_t simple_table_length(Lines lines) {
  size_t borders = 0;
  for (size_t at = 1; at < lines.size(); ++at) {
    if (!is_border(lines[at])) continue;
    if (lines[at].text.size() != lines[0].text.size()) return 0;
    if (++borders == 2 || at + 1 == lines.size() || lines[at + 1].is_blank()) return at + 1;
  }
  return 0;
}

DrawnTable read_simple_table(const Excerpt& source, Lines lines) {
  const auto columns = columns_of(lines[0].text);
  DrawnTable table{simple_table_length(lines)};
  if (!table.text.admits(table.line_count, columns.size())) return table;
  size_t start = 1;
  const auto end_row = [&](size_t end, const std::vector<Span>& spans) {
    const Lines row = without_blank_edges(lines.subspan(start, end - start));
    if (!row.empty()) table.text.rows.push_back(cut_row(source, row, columns, spans));
    start = end;
  };
  for (size_t at = 1; at < table.line_count; ++at) {
    if (is_border(lines[at]) || is_span_line(lines[at])) {
      end_row(at, columns_of(lines[at].text));
      ++start;
      if (is_border(lines[at]) && at + 1 < table.line_count) table.text.header_rows = table.text.rows.size();
    } else if (!lines[at].is_blank() && lines[at].indent < columns[0].end) {
      end_row(at, columns);
    }
  }
  return table;
}

}  // namespace

DrawnTable read_drawn_table(const Excerpt& source, Lines lines) {
  if (is_grid_top(lines[0].text)) return read_grid_table(source, lines);
  if (is_border(lines[0]) && contains(lines[0].text, ' ')) return read_simple_table(source, lines);
  return {};
}

}  // namespace checkdocs::rst
