// A page's prose in the units that a reader takes in at once.
#pragma once

#include <string>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

// A sentence, or a caption, an alt text or a label.
struct Passage {
  const Block* block = nullptr;
  const Excerpt* text = nullptr;  // the block's, or one of its options
  Span range;                     // of that text

  std::string_view view() const { return text->view(range); }
};

std::vector<Passage> passages_of(const Block& block);

// The passage itself and then, ever wider, what is read with it: a cell's row, a label's neighbours.
std::vector<std::string> surroundings_of(const Passage& passage, const Document& document);

}  // namespace checkdocs
