// Cuts RST's drawn tables into the text of their cells.
#pragma once

#include "prose/directives.h"
#include "prose/rst_lines.h"

namespace checkdocs::rst {

struct DrawnTable {
  size_t line_count = 0;  // 0 if no table starts here
  TableText text;         // without rows if the drawing is malformed
};

// The grid table or simple table that starts `lines`. A cell that spans others stands in its first place, and the
// rest are empty, so that columns line up.
DrawnTable read_drawn_table(const Excerpt& source, Lines lines);

}  // namespace checkdocs::rst
