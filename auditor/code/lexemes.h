// The tokens of Python and C++, joined into names and operators, and with matched brackets.
// Reachability has to read every source file of a repository, which a
// parser would make ten times dearer, and the macros of kernel code derail a parser but not this.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace checkdocs {

struct Lexeme {
  enum class Kind : uint8_t {
    word,       // in Python a whole dotted name, which starts with its dot if it follows a call or an index
    string,     // `text` is its content
    formatted,  // an f-string with a placeholder
    symbol,
  };

  std::string_view text;
  uint32_t width = 0;  // of an opening bracket: how many tokens further on it is closed
  uint16_t indent = 0;
  Kind kind = Kind::symbol;
  bool starts_line = false;

  bool is(std::string_view spelling) const { return !is_string() && text == spelling; }
  bool is_word() const { return kind == Kind::word; }
  bool is_string() const { return kind == Kind::string || kind == Kind::formatted; }
};

// A run of tokens. An index out of range gives an empty token, so looking around needs no checks.
class Lexemes {
 public:
  Lexemes() = default;
  explicit Lexemes(const std::vector<Lexeme>& tokens) : first_(tokens.data()), size_(tokens.size()) {}

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Lexeme* begin() const { return first_; }
  const Lexeme* end() const { return first_ + size_; }
  const Lexeme& operator[](size_t index) const { return index < size_ ? first_[index] : none; }

  Lexemes slice(size_t from, size_t to = static_cast<size_t>(-1)) const;
  // The index after a token, or after the whole group that it opens.
  size_t past(size_t index) const { return index + (*this)[index].width + 1; }
  Lexemes inside(size_t opening) const { return slice(opening + 1, opening + (*this)[opening].width); }
  // These two look outside brackets only. `find` gives `size()` for nothing.
  size_t find(std::string_view spelling, size_t from = 0) const;
  std::vector<Lexemes> split(std::string_view separator) const;

 private:
  static constexpr Lexeme none{{}, 0, 0, Lexeme::Kind::symbol, false};
  const Lexeme* first_ = nullptr;
  size_t size_ = 0;
};

struct LexedFile {
  std::vector<Lexeme> code;                 // without comments, directives and what `#if 0` hides
  std::vector<std::vector<Lexeme>> macros;  // each `#define`, from its name on
  bool is_balanced = true;
};

LexedFile lex_python(std::string_view text);
LexedFile lex_cpp(std::string_view text);

}  // namespace checkdocs
