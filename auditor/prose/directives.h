// What RST and MyST directives have in common.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

// Parses text in the page's own syntax, and appends its blocks under `parent`.
using ParseBody = std::function<void(const Excerpt& text, BlockId parent)>;

// Whether text on a directive's first line is its argument, and not the start of its body as in `note`.
bool takes_argument(std::string_view directive);

// Whether a block surely is markup of its page: the body of a directive that an extension defines may be anything.
bool is_known_prose(const Document& document, const Block& block);

// Gives the last block of the document, a directive with its name, argument and options, its body: as prose, as a code
// block, as a table (list-table, csv-table) or verbatim, by what the directive is. Its `name` option becomes a label.
void add_directive_body(Document& document, const Excerpt& body, const ParseBody& parse);

// A table whose cells are yet to be parsed.
struct TableText {
  std::vector<std::vector<Excerpt>> rows;
  size_t header_rows = 0;
  bool is_too_large = false;

  // Whether so many rows and columns are within the limits; if not, the table is marked.
  bool admits(size_t row_count, size_t column_count);
};
void add_table(Document& document, const TableText& table, BlockId parent, Span span, const ParseBody& parse);

}  // namespace checkdocs
