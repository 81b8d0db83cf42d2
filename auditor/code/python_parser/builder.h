#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "code/python_parser/tokens.h"
#include "code/syntax.h"

namespace checkdocs::python_parser {

// clang-format off
inline constexpr auto kinds = std::to_array<std::string_view>({
    "module", "block", "expression_statement", "assignment", "augmented_assignment", "import_statement",
    "import_from_statement", "future_import_statement", "relative_import", "import_prefix", "aliased_import",
    "wildcard_import", "dotted_name", "assert_statement", "return_statement", "delete_statement", "raise_statement",
    "pass_statement", "break_statement", "continue_statement", "global_statement", "nonlocal_statement", "if_statement",
    "elif_clause", "else_clause", "for_statement", "while_statement", "try_statement", "except_clause",
    "finally_clause", "with_statement", "with_clause", "with_item", "as_pattern", "as_pattern_target",
    "function_definition", "class_definition", "decorated_definition", "decorator", "parameters", "lambda_parameters",
    "default_parameter", "typed_parameter", "typed_default_parameter", "keyword_separator", "positional_separator",
    "pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "dictionary_splat_pattern", "type",
    "generic_type", "union_type", "type_parameter", "expression_list", "yield", "lambda", "conditional_expression",
    "named_expression", "boolean_operator", "not_operator", "comparison_operator", "binary_operator", "unary_operator",
    "await", "attribute", "subscript", "slice", "call", "argument_list", "keyword_argument", "list_splat",
    "dictionary_splat", "parenthesized_expression", "tuple", "list", "set", "dictionary", "pair",
    "generator_expression", "list_comprehension", "set_comprehension", "dictionary_comprehension", "for_in_clause",
    "if_clause", "identifier", "integer", "float", "true", "false", "none", "ellipsis", "string", "concatenated_string",
    "string_start", "string_content", "string_end", "interpolation", "type_conversion", "format_specifier",
    "format_expression", "and", "or", "in", "is", "not in", "is not", "<", "<=", "==", "!=", ">=", ">", "|", "&", "^",
    "<<", ">>", "+", "-", "*", "@", "/", "%", "//", "**", "~", "+=", "-=", "*=", "/=", "@=", "//=", "%=", "**=", ">>=",
    "<<=", "&=", "^=", "|="});
inline constexpr auto fields = std::to_array<std::string_view>({
    "", "alias", "alternative", "argument", "arguments", "attribute", "body", "cause", "condition", "consequence",
    "definition", "expression", "format_specifier", "function", "key", "left", "module_name", "name", "object",
    "operator", "operators", "parameters", "return_type", "right", "subscript", "superclasses", "type",
    "type_conversion", "type_parameters", "value"});
// clang-format on

// One of a list of names, looked up by the compiler.
template <const auto& names>
struct NameIn {
  uint8_t index = 0;

  constexpr NameIn() = default;
  consteval NameIn(const char* name) {  // NOLINT(*-explicit-*)
    while (names.at(index) != name) ++index;
  }
  bool operator==(const NameIn&) const = default;
};
using Kind = NameIn<kinds>;
using Field = NameIn<fields>;

// Steps through tokens and collects nodes. A node is made after its children, so wrapping an operand costs nothing.
class Builder {
 public:
  // Where a node that is still to be made starts.
  struct Mark {
    uint32_t first_node;
    uint32_t begin;
  };

  // Bounds the recursion while it lives.
  class Descent {
   public:
    explicit Descent(Builder& builder) : depth_(builder.depth_) { require(++depth_ < limits::nesting); }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent() { --depth_; }

   private:
    size_t& depth_;
  };

  Builder(std::string_view text, const std::vector<Token>& tokens) : text_(text), token_(tokens.data()) {
    nodes_.reserve(tokens.size());
  }

  // Every line has its NEWLINE and END comes last, so from within a line it is safe to look two tokens ahead.
  const Token* token() const { return token_; }
  std::string_view word() const { return text_.substr(token_->begin, token_->end - token_->begin); }
  bool at(Spelling spelling) const { return token_->spelling == spelling; }
  bool next_is(Spelling spelling) const { return !at("END") && token_[1].spelling == spelling; }
  // Whether it follows the group that this token opens.
  bool after_group_is(Spelling spelling) const { return token_[token_->width + 1].spelling == spelling; }

  void skip() { ++token_; }
  bool take(Spelling spelling) {
    const bool is_there = at(spelling);
    token_ += is_there ? 1 : 0;
    return is_there;
  }
  void expect(Spelling spelling) { require(take(spelling)); }

  Mark mark() const { return {static_cast<uint32_t>(nodes_.size()), token_->begin}; }
  // A node of all that was read since the mark.
  void make(Mark start, Kind kind, Field field = {}) {
    nodes_.push_back({start.begin, token_[-1].end, start.first_node, kind, field});
  }
  // A node of this token alone.
  void leaf(Kind kind, Field field = {}) {
    const Mark start = mark();
    skip();
    make(start, kind, field);
  }

  // These are about the node that was made last.
  bool made(Kind kind) const { return nodes_.back().kind == kind; }
  void label(Field field) { nodes_.back().field = field; }

  // Of the first node that was made since the mark.
  void label_first(Mark start, Field field) { nodes_[start.first_node].field = field; }

  // The nodes in a tree's order, under the last as their root.
  std::vector<Tree::Slot> slots() const;

 private:
  struct Made {
    uint32_t begin;
    uint32_t end;
    uint32_t first_descendant;  // itself if it has none
    Kind kind;
    Field field;
  };

  std::string_view text_;
  const Token* token_;
  std::vector<Made> nodes_;
  size_t depth_ = 0;
};

}  // namespace checkdocs::python_parser
