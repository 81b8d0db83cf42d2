#pragma once

#include <map>
#include <string>
#include <vector>

#include "prose/document.h"
#include "prose/html.h"

namespace checkdocs {

// Appends a block with no content yet.
BlockId add_block(Document& document, Block::Kind kind, BlockId parent, Span span);

// Adds text and inline marks to one prose block, in reading order. Markdown and HTML may take turns at it.
class ProseWriter {
 public:
  ProseWriter(Document& document, BlockId block);

  void write(const Excerpt& text);
  void open(Inline::Kind kind, Excerpt target = {}, std::string role = {});
  // Ends the latest open mark of that kind, if there is one.
  void close(Inline::Kind kind);
  bool is_open(Inline::Kind kind) const;
  // Applies an inline tag or comment: its mark, its links and its ids.
  void apply(const HtmlToken& token);
  // Ends what is still open, trims the text, and marks bare URLs.
  void finish();

 private:
  Block& block() { return document_.blocks[id_]; }
  void apply_tag(const HtmlToken& tag);
  void mark_bare_urls();

  Document& document_;
  BlockId id_;
  size_t start_;       // of what this writer added to the text
  size_t first_mark_;  // and to the inlines
  Excerpt spaces_;     // held back until more text follows
  std::map<Inline::Kind, std::vector<size_t>> open_;
};

// Records the links and anchors in a tag's attributes.
void add_attributes(Document& document, const HtmlToken& tag, BlockId block);

}  // namespace checkdocs
