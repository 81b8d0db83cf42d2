// The pre-pass. cmark knows nothing of MyST, MkDocs or MDX, drops definitions, and cannot be stopped once it has
// started. So we take such blocks out first, and hand it a text of the same shape in which it is safe to run.
#pragma once

#include <string>
#include <vector>

#include "base/excerpt.h"

namespace checkdocs {

// A block that we read ourselves. cmark sees an empty heading in its place, which keeps it in its list item or quote.
struct Island {
  enum class Kind {
    code,       // `name` is the language, and `argument` the rest of the fence's first line
    directive,  // of MyST
    container,  // an admonition, tab or component, whose body is Markdown
    verbatim,   // a directive whose body is not
    math,
    comment,
    label,       // `argument` is its name
    footnote,    // likewise
    definition,  // `name` is the label, `argument` the target, and `body` the title
  };

  Kind kind = Kind::code;
  std::string name;
  Excerpt argument;
  Excerpt body;
  size_t first_line = 0;  // from 0
  size_t last_line = 0;
  Span span;  // in the file
};

// Stands for the `$` on either side of a formula in `Scan::masked`.
inline constexpr char math_mark = '\x01';

struct Scan {
  std::string masked;  // each byte stands where it does in the text
  std::vector<Island> islands;
  std::string problem;
  bool is_refused = false;  // the problem is with all of it, and cmark must not run
};

// `budget` is the work that is left for the whole file.
Scan scan_markdown(const Excerpt& text, size_t& budget);

}  // namespace checkdocs
