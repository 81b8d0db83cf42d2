#include "code/python_parser/builder.h"

namespace checkdocs::python_parser {

// Before a node in the tree's order come its ancestors, and the nodes that were made before its first descendant.
std::vector<Tree::Slot> Builder::slots() const {
  struct Ancestor {
    uint32_t first_descendant;
    uint32_t slot;
  };
  std::array<Ancestor, limits::nesting> ancestors{};
  uint32_t depth = 0;
  std::vector<Tree::Slot> slots(nodes_.size());
  for (auto index = static_cast<uint32_t>(nodes_.size()); index-- > 0;) {
    const Made& node = nodes_[index];
    while (depth > 0 && ancestors[depth - 1].first_descendant > index) --depth;
    require(depth < ancestors.size());
    const uint32_t slot = node.first_descendant + depth;
    const uint32_t parent = depth == 0 ? 0 : ancestors[depth - 1].slot;
    slots[slot] = {node.begin, node.end, parent, index + depth + 1, node.kind.index, node.field.index, false};
    ancestors[depth++] = {node.first_descendant, slot};
  }
  return slots;
}

}  // namespace checkdocs::python_parser
