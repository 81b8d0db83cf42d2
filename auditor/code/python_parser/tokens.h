#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace checkdocs::python_parser {

// Thrown at anything but ordinary, valid Python.
struct Declined {};

inline void require(bool is_ordinary) {
  if (!is_ordinary) throw Declined{};
}

// Up to eight characters as one number, so that comparing two is one instruction.
class Spelling {
 public:
  constexpr Spelling() = default;
  consteval Spelling(const char* literal) : Spelling(std::string_view(literal)) {}  // NOLINT(*-explicit-*)
  constexpr explicit Spelling(std::string_view text) {
    for (const char c : text) packed_ = packed_ << 8 | static_cast<unsigned char>(c);
  }

  constexpr uint64_t packed() const { return packed_; }
  bool operator==(const Spelling&) const = default;

 private:
  uint64_t packed_ = 0;
};

// A keyword or an operator is spelled as it is written. The other tokens are NAME, INTEGER, FLOAT; NEWLINE, INDENT,
// DEDENT, END; and in a string QUOTE, TEXT, UNQUOTE, with FIELD, CONVERT, FORMAT and `}` for what it interpolates.
struct Token {
  Spelling spelling;
  uint32_t begin = 0;
  uint32_t end = 0;    // of NEWLINE and DEDENT: after the comments that tree-sitter counts to the line or the block
  uint32_t width = 0;  // of an opening bracket or QUOTE: how many tokens further on it is closed
};

struct Tokens {
  std::vector<Token> list;
  std::vector<Span> comments;
};

Tokens tokenize(std::string_view text);

}  // namespace checkdocs::python_parser
