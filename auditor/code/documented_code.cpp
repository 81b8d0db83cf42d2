#include "code/documented_code.h"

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
  Lexer lexer(Language::cpp, text);
  while (const Token token = lexer.next()) {
    depth += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
    if (depth == 0 && token.kind == Token::Kind::comment && contains(token.text, "param")) break;
    if (depth == 0 && (token.is('{') || token.is(';'))) return text.substr(0, offset_of(token.text, text));
  }
  return {};
}

// The block comment, or the run of line comments, around an offset.
std::string_view comment_around(std::string_view text, size_t at) {
  const auto line_at = [&](size_t start) { return trim_left(text.substr(start), " \t"); };
  const size_t begin = text.rfind('\n', at) + 1;
  if (!line_at(begin).starts_with("//")) {
    const size_t open = text.rfind("/*", at);
    const size_t close = open == npos ? npos : text.find("*/", open);
    return close == npos || close < at ? "" : text.substr(open, close + 2 - open);
  }
  size_t end = begin;
  while (end < text.size() && line_at(end).starts_with("//")) end = std::min(text.find('\n', end), text.size() - 1) + 1;
  return text.substr(begin, end - begin);
}

}  // namespace

std::vector<DocumentedCode> find_docstrings(std::string_view python) {
  static const Regex title(R"(Args|Arguments|Parameters|Params|:param|:arg|:key)");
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

std::vector<DocumentedCode> find_doxygen_comments(std::string_view cpp) {
  static const Regex command(R"([@\\]param\b)");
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
