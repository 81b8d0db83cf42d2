// The two ways in which a `Tree` gets its nodes.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct Syntax {
  const Tree::Names* names;
  std::vector<Tree::Slot> slots;
  std::vector<Span> comments;
};

// Tree-sitter, for Python, C++ or shell, with or without syntax errors. Nothing if it passes its work budget.
std::optional<Syntax> parse_with_grammar(Language language, std::string_view text);

// A short cut for ordinary Python, which is most of what an audit parses: plain recursive descent, many times faster,
// to the grammar's kinds, fields and spans. It recovers from nothing, and declines a syntax error, Python 2, and rare
// syntax such as `match`.
std::optional<Syntax> parse_ordinary_python(std::string_view text);
// The offset of the token at which it declines, or npos if it does not. Zero if it declines to make tokens.
size_t end_of_ordinary_python(std::string_view text);

}  // namespace checkdocs
