#include "prose/passages.h"

#include "prose/stance.h"

namespace checkdocs {
namespace {

// A drawing's labels come roughly in the order in which they are laid out.
constexpr size_t label_reach = 3;

std::string labels_around(const Document& document, BlockId id, size_t reach) {
  std::string text;
  for (BlockId other = id - std::min(id, reach); other <= id + reach; ++other) {
    const Block* block = document.at(other);
    if (block && block->kind == Block::Kind::label) text += block->text.text() + "; ";
  }
  return text;
}

}  // namespace

std::vector<Passage> passages_of(const Block& block) {
  std::vector<Passage> passages;
  if (block.is_prose()) {
    for (const Span sentence : sentences_of(block)) passages.push_back({&block, &block.text, sentence});
  }
  for (const auto* name : {"alt", "caption"}) {
    if (const Excerpt* value = block.option(name)) passages.push_back({&block, value, {0, value->size()}});
  }
  return passages;
}

std::vector<std::string> surroundings_of(const Passage& passage, const Document& document) {
  std::vector<std::string> rings{std::string(passage.view())};
  const Block& block = *passage.block;
  if (const Block* row = block.kind == Block::Kind::cell ? document.at(block.parent) : nullptr) {
    // The cell's other sentences speak for themselves.
    std::string text(passage.view());
    for (const Block* cell : document.children(*row)) {
      if (cell != &block) text += "; " + cell->text.text();
    }
    rings.push_back(std::move(text));
  }
  for (size_t reach = 1; block.kind == Block::Kind::label && reach <= label_reach; ++reach) {
    rings.push_back(labels_around(document, document.id_of(block), reach));
  }
  return rings;
}

}  // namespace checkdocs
