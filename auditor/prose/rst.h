#pragma once

#include "prose/document.h"

namespace checkdocs {

// Appends the blocks, links and anchors of reStructuredText: a whole page, an `eval-rst` body or a docstring.
// `parse_document` fills in `Block::section` afterwards.
void parse_rst(const Excerpt& text, BlockId parent, Document& document);

}  // namespace checkdocs
