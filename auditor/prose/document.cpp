#include "prose/document.h"

namespace checkdocs {

const Excerpt* Block::option(std::string_view option_name) const {
  for (const auto& candidate : options) {
    if (candidate.name == option_name) return &candidate.value;
  }
  return nullptr;
}

BlockId Document::end_of(BlockId id) const {
  BlockId end = id + 1;
  while (end < blocks.size() && blocks[end].parent != no_block && blocks[end].parent >= id) ++end;
  return end;
}

std::vector<const Block*> Document::children(const Block& block) const {
  std::vector<const Block*> found;
  const BlockId id = id_of(block);
  for (BlockId child = id + 1, end = end_of(id); child < end; ++child) {
    if (blocks[child].parent == id) found.push_back(&blocks[child]);
  }
  return found;
}

const Block* Document::enclosing(const Block& block, Block::Kind kind) const {
  const Block* ancestor = at(block.parent);
  while (ancestor && ancestor->kind != kind) ancestor = at(ancestor->parent);
  return ancestor;
}

}  // namespace checkdocs
