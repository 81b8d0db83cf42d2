#pragma once

#include <string_view>

#include "prose/document.h"

namespace checkdocs::rst {

// Gives the document's last block the text and inlines of `marked_up`, and adds its links and targets.
void add_inlines(const Excerpt& marked_up, Document& document);

// The length of the reference name that starts `text`: words joined by single marks, as in `py:func` or `code-block`.
size_t name_length(std::string_view text);

// Adds what a target points at: an address, which may wrap, or another target's `name_`. Returns it without markup.
Excerpt add_destination(const Excerpt& destination, BlockId block, Document& document);

}  // namespace checkdocs::rst
