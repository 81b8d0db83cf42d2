#include "code/documented_code.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "base/strings.h"
#include "code/tokens.h"

namespace checkdocs {
namespace {

constexpr size_t longest_declaration = 8192;

size_t offset_of(std::string_view part, std::string_view text) {
  return static_cast<size_t>(part.data() - text.data());
}

// What follows a comment, up to a body, a semicolon or the end of a `#define`'s parameters.
std::string_view declaration_at(std::string_view text) {
  text = trim_left(text.substr(0, longest_declaration));
  if (text.starts_with('#')) return text.starts_with("#define") ? text.substr(0, text.find(')') + 1) : "";
  int depth = 0;
  bool has_closed = false;
  Lexer lexer(Language::cpp, text);
  while (const Token token = lexer.next()) {
    depth += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
    // What came before was a macro, with no semicolon.
    const bool is_documentation = has_closed && token.text.find_first_of("/*!") == 0;
    if (depth == 0 && token.kind == Token::Kind::comment && (is_documentation || contains(token.text, "param"))) break;
    has_closed |= depth == 0 && token.is(')');
    if (depth == 0 && (token.is('{') || token.is(';'))) return text.substr(0, offset_of(token.text, text));
  }
  return {};
}

// The block comment, or the run of line comments, around an offset.
std::string_view comment_around(std::string_view text, size_t at) {
  const auto line_at = [&](size_t start) { return trim_left(text.substr(start), " \t"); };
  size_t begin = text.rfind('\n', at) + 1;
  if (!line_at(begin).starts_with("//")) {
    const size_t open = text.rfind("/*", at);
    const size_t close = open == npos ? npos : text.find("*/", open);
    return close == npos || close < at ? "" : text.substr(open, close + 2 - open);
  }
  size_t end = begin;
  while (end < text.size() && line_at(end).starts_with("//")) end = std::min(text.find('\n', end), text.size() - 1) + 1;
  while (begin > 1) {
    const size_t above = text.rfind('\n', begin - 2) + 1;
    if (!line_at(above).starts_with("//")) break;
    begin = above;
  }
  return text.substr(begin, end - begin);
}

}  // namespace

std::vector<DocumentedCode> find_docstrings(std::string_view python) {
  static const Regex title(
      R"(Arg[s:]|args:\n|[Aa]rguments|Argument:|Parameter[s:]|Params|Kwargs|Attributes|[:@]param|:arg|:key)");
  std::vector<DocumentedCode> found;
  if (!title.is_in(python)) return found;
  Lexer lexer(Language::python, python);
  size_t start = npos;  // of the `def` or `class` whose header is being read
  int depth = 0;
  bool is_in_body = false;
  while (const Token token = lexer.next()) {
    if (token.kind == Token::Kind::comment) continue;
    const size_t at = offset_of(token.text, python);
    if (token.kind == Token::Kind::word && is_one_of(token.text, {"def", "class"})) {
      start = at;
      depth = 0;
      is_in_body = false;
    } else if (start != npos && !is_in_body && token.kind == Token::Kind::mark) {
      depth += static_cast<int>(contains("([{", token.text[0])) - static_cast<int>(contains(")]}", token.text[0]));
      is_in_body = depth == 0 && token.is(':');
    } else if (start != npos && is_in_body && !is_one_of(token.text, {"r", "u", "R"})) {
      if (token.kind == Token::Kind::string && title.is_in(token.text)) {
        found.push_back({python.substr(start, at - start), token.text, docstring_parameters(token.text)});
      }
      start = npos;
    }
  }
  return found;
}

std::string_view body_after(const DocumentedCode& code, std::string_view python) {
  constexpr size_t longest_body = 65536;
  const size_t indent = indent_of(after_last(python.substr(0, offset_of(code.declaration, python)), "\n"));
  const auto rest = python.substr(offset_of(code.comment, python) + code.comment.size(), longest_body);
  for (size_t end = rest.find('\n'); end != npos; end = rest.find('\n', end + 1)) {
    const auto line = before(rest.substr(end + 1), "\n");
    const bool starts_statement = !is_blank(line) && (is_letter(trim(line).front()) || trim(line).front() == '@');
    if (starts_statement && indent_of(line) <= indent) return rest.substr(0, end);
  }
  return rest;
}

std::vector<Parameter> parameters_at_a_glance(const DocumentedCode& code, std::string_view python) {
  const auto list_of = [](std::string_view header) {
    const size_t open = header.find('(');
    const size_t close = open == npos ? npos : closing_bracket(header, open);
    const auto parameters =
        close == npos ? std::nullopt : parse_python_parameters(header.substr(open + 1, close - open - 1));
    return parameters.value_or(std::vector<Parameter>());
  };
  if (!code.declaration.starts_with("class")) return list_of(code.declaration);
  const auto body = body_after(code, python);
  // One that is indented further is an inner class's.
  const auto margin = after_last(code.declaration, "\n");
  const auto constructor = after(body, fmt::format("\n{}def __init__", margin.substr(0, indent_of(margin))));
  if (!constructor.empty()) return list_of(constructor);
  static const Regex field(R"(\n( +)(\w+): [^\n]*[^,\n])");
  std::vector<Parameter> fields;
  size_t indent = 0;
  for (const Match& match : field.find_all(before(body, " def "))) {
    if (fields.empty()) indent = match[1].size();
    if (match[1].size() == indent) fields.push_back({.name = std::string(match[2])});
  }
  return fields;
}

std::string_view class_of_method_at(std::string_view python, size_t offset) {
  static const Regex header(R"(^\s*class (\w+))");
  size_t indent = 0;  // of the method, once it is met
  for (auto above = python.substr(0, offset); !above.empty(); above = before_last(above, "\n")) {
    const auto line = after_last(above, "\n");
    if (indent == 0 && trim_left(line).starts_with("def ")) indent = indent_of(line);
    if (const auto name = indent_of(line) < indent ? header.find(line)[1] : ""; !name.empty()) return name;
  }
  return {};
}

std::vector<DocumentedCode> find_doxygen_comments(std::string_view cpp) {
  static const Regex command(R"([@\\]t?param\b)");
  static const Regex is_detached(R"([@\\](fn|def|overload|typedef|name|class|struct|file|defgroup|code)\b|@\{)");
  std::vector<DocumentedCode> found;
  for (size_t at = 0; const Match match = command.find(cpp, at);) {
    const auto rest = cpp.substr(at);
    const auto comment = comment_around(rest, offset_of(match[0], rest));
    at = offset_of(match[0], cpp) + 1;
    if (comment.empty()) continue;
    at = offset_of(comment, cpp) + comment.size();
    const auto declaration = declaration_at(cpp.substr(at));
    if (!declaration.empty() && !is_detached.is_in(comment)) {
      found.push_back({declaration, comment, doxygen_parameters(comment)});
    }
  }
  return found;
}

}  // namespace checkdocs
