#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// One line of Markdown that shows `text` as it is. Only its code spans stay markup, and not those
// with a bar, which would end a table cell.
std::string markdown_text(std::string_view text);

}  // namespace checkdocs
