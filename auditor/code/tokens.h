#pragma once

#include <string_view>

#include "base/language.h"
#include "base/strings.h"
#include "code/byte_runs.h"

namespace checkdocs {

struct Token {
  enum class Kind { end, word, string, comment, mark };

  Kind kind = Kind::end;
  std::string_view text;  // of a string, what is inside its quotes
  bool starts_line = false;
  size_t indent = 0;  // of the line that it is on

  explicit operator bool() const { return kind != Kind::end; }
  bool is(char mark) const { return kind == Kind::mark && text[0] == mark; }
};

// Splits source into words, strings, comments and single marks; numbers are dropped. It knows the comments and strings
// of Python and C++, the `#` comments of shell, CMake, make, TOML and YAML, and of other languages only the words.
class Lexer {
 public:
  Lexer(Language language, std::string_view text);

  Token next();
  // The text after the last token, less the spaces that start it.
  std::string_view rest() const {
    size_t at = at_;
    while (at < text_.size() && text_[at] == ' ') ++at;
    return text_.substr(at);
  }
  // From outside brackets, goes to the end of a logical line much faster than its tokens can be read. If it has a
  // string of interest, stays and returns false.
  bool skip_python_line(bool (*is_of_interest)(std::string_view string));

 private:
  std::string_view take_comment();
  std::string_view take_string();
  std::string_view take_until(std::string_view closer, size_t from);
  bool at_comment() const;
  bool at_string() const;

  Language language_;
  std::string_view text_;
  size_t at_ = 0;
  size_t indent_ = 0;
};

// This is the audit's hottest loop, hence the local copies: the compiler must assume that a char may alias a member.
[[gnu::always_inline]] inline Token Lexer::next() {
  const std::string_view text = text_;
  size_t at = at_;
  size_t line_start = at == 0 ? 0 : npos;
  while (at < text.size()) {
    at += text[at] == ' ' && at + 1 < text.size() ? 1 : 0;
    const char c = text[at];
    const bool starts_line = line_start != npos;
    if (is_space(c)) {
      if (c == '\n') line_start = at + 1;
      at = end_of_spaces(text, at + 1);
      continue;
    }
    if (starts_line) indent_ = at - line_start;
    const char* begin = text.data() + at;
    if (is_word_char(c)) {
      at = at_ = end_of_word(text, at);
      if (!is_digit(c)) return {Token::Kind::word, {begin, text.data() + at}, starts_line, indent_};
      while (language_ == Language::cpp && at < text.size() && text[at] == '\'') at = end_of_word(text, at + 1);
      line_start = npos;
      continue;
    }
    at_ = at;
    if ((c == '#' || c == '/') && at_comment()) return {Token::Kind::comment, take_comment(), starts_line, indent_};
    if ((c == '"' || c == '\'') && at_string()) return {Token::Kind::string, take_string(), starts_line, indent_};
    ++at_;
    return {Token::Kind::mark, {begin, 1}, starts_line, indent_};
  }
  at_ = at;
  return {};
}

}  // namespace checkdocs
