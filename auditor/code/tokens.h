#pragma once

#include <string_view>

#include "base/language.h"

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
  std::string_view rest() const;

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

}  // namespace checkdocs
