#pragma once

#include <string>
#include <vector>

#include "graph/file.h"

namespace checkdocs {

// A comment that silences some rules on some lines.
struct Suppression {
  struct Name {
    std::string text;  // a rule or a family; empty if the comment names none
    Span span;
  };

  std::vector<Name> names;
  size_t first_line = 0;
  size_t last_line = 0;
  bool is_whole_file = false;
  bool is_in_example = false;  // in a doc's code block, where it may only be on show
};

const std::vector<Suppression>& suppressions_in(const File& file);

}  // namespace checkdocs
