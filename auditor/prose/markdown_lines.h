// Markdown a line at a time: just enough of its quotes and lists to tell where a line's own content starts.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace checkdocs {

// What is left of a line.
struct LineRest {
  std::string_view text;
  size_t spare = 0;  // columns of a tab that was taken only in part

  size_t indent() const;
  bool is_blank() const;
  // Without its indentation and trailing white space.
  std::string_view content() const;
  // Takes up to `columns` of indentation.
  void unindent(size_t columns);
};

// The quotes and list items that are open.
class Containers {
 public:
  size_t depth() const { return widths_.size(); }
  // Takes the markers and indentation of as many containers as the line continues, and says how many.
  size_t enter(LineRest& line) const;
  // Takes the markers of the containers that start on this line. If any does, those past `kept` are closed.
  bool open(LineRest& line, size_t kept, bool in_paragraph);
  void close_past(size_t kept) { widths_.resize(kept); }

 private:
  std::vector<size_t> widths_;  // of an item's marker; 0 for a quote
};

// The number of columns, if this is the `|---|---|` row of a table, or else 0.
size_t delimited_columns(std::string_view content);
// A table row's cells, trimmed.
std::vector<std::string_view> split_cells(std::string_view row);

}  // namespace checkdocs
