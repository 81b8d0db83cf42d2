#include "code/declarators.h"

#include "base/strings.h"

namespace checkdocs {
namespace {

Node inner_declarator(Node declarator) {
  if (const Node inner = declarator.field("declarator")) return inner;
  if (!is_one_of(declarator.kind(), {"reference_declarator", "parenthesized_declarator", "variadic_declarator",
                                     "attributed_declarator"})) {
    return {};
  }
  for (const Node child : declarator.children()) {
    if (child.kind().ends_with("declarator") || child.kind().ends_with("identifier") || child.is("operator_name")) {
      return child;
    }
  }
  return {};
}

std::string outside_angle_brackets(std::string_view text) {
  std::string outside;
  size_t depth = 0;
  for (const char c : text) {
    if (c == '<') ++depth;
    if (depth == 0) outside += c;
    if (c == '>' && depth > 0) --depth;
  }
  return outside;
}

std::string without_words(std::string_view text, std::initializer_list<std::string_view> dropped) {
  std::string kept;
  const std::string spaced = replace_all(text, "::", ":: ");
  for (const auto word : split_words(spaced)) {
    if (!is_one_of(word, dropped)) kept += word;
  }
  return kept;
}

}  // namespace

Declarator read_declarator(Node declarator) {
  Node function;
  for (Node node = declarator; node; node = inner_declarator(node)) {
    if (!node.kind().ends_with("declarator") && !node.is("operator_cast")) return {node, function};
    if (node.is("operator_cast")) return {node, node.field("declarator")};
    function = node.is("function_declarator") ? node : Node();
  }
  return {};
}

std::string without_template_arguments(std::string_view name) {
  return without_words(outside_angle_brackets(name), {"typename", "template"});
}

std::string class_of_type(std::string_view type) {
  std::string outside = outside_angle_brackets(type);
  std::replace_if(
      outside.begin(), outside.end(), [](char c) { return c == '&' || c == '*'; }, ' ');
  const auto name = without_words(outside, {"typename", "template", "const", "volatile", "struct", "class", "enum"});
  return is_identifier(replace_all(name, "::", "_")) ? name : std::string();
}

}  // namespace checkdocs
