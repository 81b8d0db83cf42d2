#pragma once

#include <optional>
#include <vector>

#include "prose/prose_writer.h"

namespace checkdocs {

// Turns raw HTML into blocks. Markdown cuts HTML at blank lines, so a table stays open from one piece to the next,
// and the Markdown between them belongs to its open cell.
class HtmlBlocks {
 public:
  HtmlBlocks(Document& document, BlockId parent) : document_(document), root_(parent) {}

  void read(const Excerpt& html);
  // Where the next block goes.
  BlockId parent() const { return open_.empty() ? root_ : open_.back(); }
  // The prose block for a paragraph: the open cell, or a new one.
  BlockId paragraph(Span span);

 private:
  bool is_in(Block::Kind kind) const { return !open_.empty() && document_.blocks[open_.back()].kind == kind; }
  void read_token(const HtmlToken& token);
  void read_table_tag(const HtmlToken& tag);
  void read_preformatted(const Excerpt& html);
  void open(Block::Kind kind, Span span);
  void end_prose();

  Document& document_;
  BlockId root_;
  std::vector<BlockId> open_;  // tables, rows and cells
  BlockId prose_ = no_block;
  std::optional<ProseWriter> writer_;  // of `prose_`
};

}  // namespace checkdocs
