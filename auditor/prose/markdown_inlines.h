// cmark's inline positions are often wrong. So we walk its nodes and the source side by side, and always forward.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "prose/cmark.h"
#include "prose/document.h"

namespace checkdocs {

// The reference definitions of a page. cmark is told only their labels, each with a number for its target, so that a
// long target costs nothing and a nested body sees the definitions of the page.
class LinkDefinitions {
 public:
  void add(std::string_view label, const Excerpt& target);
  // One line for each definition that `markdown` may use, and a blank one.
  std::string preamble_for(std::string_view markdown) const;
  // The target that a URL of the preamble stands for, or null.
  const Excerpt* target_of(std::string_view url) const;

 private:
  StringMap<size_t> by_label_;
  std::vector<Excerpt> targets_;
};

// A piece of Markdown that cmark has parsed.
struct InlineSource {
  const Excerpt& text;
  std::string_view masked;
  const LinkDefinitions& definitions;
  size_t quote_depth = 0;
};

// Writes the inline children of `node`, which lie in a range of the source, to a prose block.
void read_inlines(cmark_node* node, const InlineSource& source, Span range, Document& document, BlockId block);

// Resolves backslash escapes and entities.
Excerpt unescape_markdown(const Excerpt& text);

}  // namespace checkdocs
