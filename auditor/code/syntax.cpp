#include "code/syntax.h"

#include <fmt/format.h>

#include <utility>

#include "base/limits.h"
#include "code/parsers.h"

namespace checkdocs {
namespace {

// The parsers leave out what lies deeper. A long chain, such as `a + b + c`, is deep too, but all its links start at
// one place, and it is not nested.
bool is_nested_to_the_limit(const std::vector<Tree::Slot>& slots) {
  struct Depth {
    uint16_t nodes = 0;
    uint16_t nested = 0;
  };
  std::vector<Depth> depths(slots.size());
  for (size_t index = 1; index < slots.size(); ++index) {
    Depth& depth = depths[index] = depths[slots[index].parent];
    if (slots[index].begin != slots[slots[index].parent].begin) ++depth.nested;
    if (++depth.nodes >= limits::nesting && depth.nested > limits::nesting / 4) return true;
  }
  return false;
}

}  // namespace

Tree::Tree(Language language, std::string_view text) : language_(language), text_(text) {
  if (language != Language::python && language != Language::cpp && language != Language::shell) return;
  if (text.size() > limits::source_bytes) {
    problem_ = "a source file over 4 MiB is not parsed";
    return;
  }
  auto syntax = language == Language::python ? parse_ordinary_python(text) : std::nullopt;
  if (!syntax) syntax = parse_with_grammar(language, text);
  if (!syntax) {
    problem_ = "parsing it takes more than the work budget";
    return;
  }
  if (is_nested_to_the_limit(syntax->slots)) problem_ = fmt::format("it is nested over {} deep", limits::nesting);
  names_ = syntax->names;
  slots_ = std::move(syntax->slots);
  comments_ = std::move(syntax->comments);
}

std::string_view Node::field_name() const {
  return tree_ ? tree_->names_->fields[tree_->slots_[index_].field] : std::string_view();
}

bool Node::has_error() const { return tree_ && tree_->slots_[index_].has_error; }

Node Node::parent() const { return index_ == 0 ? Node() : Node(tree_, tree_->slots_[index_].parent); }

Node Node::enclosing(std::string_view kind) const {
  Node node = parent();
  while (node && !node.is(kind)) node = node.parent();
  return node;
}

Node Node::next() const {
  if (index_ == 0) return {};
  const auto& slot = tree_->slots_[index_];
  return slot.after < tree_->slots_[slot.parent].after ? Node(tree_, slot.after) : Node();
}

Node Node::field(std::string_view name) const {
  for (const Node node : children()) {
    if (node.field_name() == name) return node;
  }
  return {};
}

Node Node::child(size_t index) const {
  for (const Node node : children()) {
    if (index-- == 0) return node;
  }
  return {};
}

Node Node::child_of_kind(std::string_view kind) const {
  for (const Node node : children()) {
    if (node.is(kind)) return node;
  }
  return {};
}

size_t Node::child_count() const {
  size_t count = 0;
  for (Node node = child(0); node; node = node.next()) ++count;
  return count;
}

NodeRange Node::children() const {
  return tree_ ? NodeRange(tree_, index_ + 1, tree_->slots_[index_].after, NodeRange::Step::sibling) : NodeRange();
}

NodeRange Node::descendants() const {
  return tree_ ? NodeRange(tree_, index_ + 1, tree_->slots_[index_].after, NodeRange::Step::descendant) : NodeRange();
}

}  // namespace checkdocs
