#pragma once

#include <string_view>

#include "graph/codebase.h"

namespace checkdocs {

// How long a word has stood in a file.
struct Arrival {
  size_t state = 0;       // the oldest state of the timeline that is known to have it
  bool is_exact = false;  // that state's commit brought it; if not, the search or the history ends there
};

// It follows the word back through files that were renamed or split, and reads a dozen or two past versions of each.
Arrival arrival_of(std::string_view word, const File& file, const Timeline& timeline);
// The same, remembered by word and path for as long as the earlier states stay.
Arrival arrival_in(const File& file, std::string_view word, const Codebase& code);

}  // namespace checkdocs
