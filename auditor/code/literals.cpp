#include "code/literals.h"

#include <charconv>

#include "base/strings.h"

namespace checkdocs {

Span content_span(Node node) {
  if (node.is("string")) return {node.child(0).span().end, node.child_of_kind("string_end").span().begin};
  if (const Node raw = node.child_of_kind("raw_string_content")) return raw.span();
  const size_t quote = node.is("string_literal") ? node.text().find('"') : npos;
  if (quote == npos || quote + 2 > node.span().size()) return node.span();
  return {node.span().begin + quote + 1, node.span().end - 1};
}

std::optional<std::string> string_value(Node node) {
  if (node.is("parenthesized_expression")) return string_value(node.child(0));
  if (node.is("concatenated_string")) {
    std::string joined;
    for (const Node part : node.children()) {
      const auto value = string_value(part);
      if (!value) return std::nullopt;
      joined += *value;
    }
    return joined;
  }
  if (!is_one_of(node.kind(), {"string", "string_literal", "raw_string_literal"})) return std::nullopt;
  if (node.has_error() || node.child_of_kind("interpolation")) return std::nullopt;
  const Span content = content_span(node);
  if (content.end < content.begin) return std::nullopt;
  return std::string(node.text().substr(content.begin - node.span().begin, content.size()));
}

Node positional_argument(Node call, size_t index) {
  for (const Node argument : call.field("arguments").children()) {
    if (is_one_of(argument.kind(), {"keyword_argument", "dictionary_splat"})) continue;
    if (index-- == 0) return argument;
  }
  return {};
}

Node keyword_argument(Node call, std::string_view keyword) {
  for (const Node argument : call.field("arguments").children()) {
    if (argument.is("keyword_argument") && argument.field("name").text() == keyword) return argument.field("value");
  }
  return {};
}

std::string_view last_name(std::string_view name) { return name.substr(name.find_last_of(".:>") + 1); }

Node argument_of(Node call, std::string_view argument) {
  if (is_identifier(argument)) return keyword_argument(call, argument);
  size_t position = 0;
  std::from_chars(argument.data(), argument.data() + argument.size(), position);
  return positional_argument(call, position);
}

}  // namespace checkdocs
