// A compact copy of tree-sitter's syntax tree. One cursor walk makes it; after that every step is an array look-up, and
// no other file needs tree-sitter. Kinds and fields have the grammars' names.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/language.h"
#include "base/span.h"

namespace checkdocs {

class Tree;
class NodeRange;

// A named node, or an anonymous one that fills a field (an operator). Comments are left out. A null node is false,
// answers everything with nothing, and so look-ups chain.
class Node {
 public:
  Node() = default;
  Node(const Tree* tree, uint32_t index) : tree_(tree), index_(index) {}

  explicit operator bool() const { return tree_ != nullptr; }
  bool operator==(const Node&) const = default;

  std::string_view kind() const;
  bool is(std::string_view kind) const { return this->kind() == kind; }
  std::string_view field_name() const;  // in its parent
  Span span() const;
  std::string_view text() const;
  bool has_error() const;  // it or a node below is an ERROR, or lacks a token

  Node parent() const;
  Node enclosing(std::string_view kind) const;  // the nearest ancestor of a kind
  Node next() const;                            // sibling
  Node field(std::string_view name) const;      // the first child in that field
  Node child(size_t index) const;
  Node child_of_kind(std::string_view kind) const;
  size_t child_count() const;
  NodeRange children() const;
  NodeRange descendants() const;  // in source order, without recursion

 private:
  const Tree* tree_ = nullptr;
  uint32_t index_ = 0;
};

// No node lies deeper than `limits::nesting`, so recursion over a tree is safe. It views its text, and does not own it.
class Tree {
 public:
  struct Slot {
    uint32_t begin;
    uint32_t end;
    uint32_t parent;
    uint32_t after;  // the first slot past this node's descendants
    uint16_t symbol;
    uint8_t field;
    bool has_error;
  };
  struct Names {
    std::vector<std::string_view> kinds;
    std::vector<std::string_view> fields;
  };

  Tree() = default;
  // Python, C++ or shell; any other language gives an empty tree. C++ attribute macros are read as spaces.
  Tree(Language language, std::string_view text);

  Node root() const { return slots_.empty() ? Node() : Node(this, 0); }
  Language language() const { return language_; }
  std::string_view text() const { return text_; }
  const std::vector<Span>& comments() const { return comments_; }
  // Why there is no tree, if a limit was passed.
  const std::string& problem() const { return problem_; }

 private:
  friend class Node;
  friend class NodeRange;

  Language language_ = Language::other;
  std::string_view text_;
  const Names* names_ = nullptr;
  std::vector<Slot> slots_;
  std::vector<Span> comments_;
  std::string problem_;
};

class NodeRange {
 public:
  enum class Step { sibling, descendant };

  struct Iterator {
    const Tree* tree;
    uint32_t index;
    Step step;

    Node operator*() const { return {tree, index}; }
    Iterator& operator++() {
      index = step == Step::sibling ? tree->slots_[index].after : index + 1;
      return *this;
    }
    bool operator!=(const Iterator& other) const { return index != other.index; }
  };

  NodeRange() = default;
  NodeRange(const Tree* tree, uint32_t first, uint32_t last, Step step)
      : begin_{tree, first, step}, end_{tree, last, step} {}
  Iterator begin() const { return begin_; }
  Iterator end() const { return end_; }

 private:
  Iterator begin_{};
  Iterator end_{};
};

inline std::string_view Node::kind() const {
  return tree_ ? tree_->names_->kinds[tree_->slots_[index_].symbol] : std::string_view();
}

inline Span Node::span() const { return tree_ ? Span{tree_->slots_[index_].begin, tree_->slots_[index_].end} : Span{}; }

inline std::string_view Node::text() const {
  return tree_ ? tree_->text_.substr(span().begin, span().size()) : std::string_view();
}

}  // namespace checkdocs
