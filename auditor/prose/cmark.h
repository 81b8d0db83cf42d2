#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string_view>

namespace checkdocs {

using CmarkTree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

// CommonMark with tables. The autolink and strikethrough extensions are not thread-safe, so we find those ourselves.
CmarkTree parse_cmark(std::string_view markdown);
// Empty for a node that has no text, or none.
std::string_view literal_of(cmark_node* node);

}  // namespace checkdocs
