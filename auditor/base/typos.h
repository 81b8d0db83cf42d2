#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace checkdocs {

// Whether one letter inside a word of `real` is wrong, missing, spare or swapped in `written`. Unlike other slips, such
// as a plural or another case, that does not give a name which someone else may have chosen.
bool is_typo_of(std::string_view written, std::string_view real);

// A bit for each letter or digit that a name has an odd number of.
inline uint64_t odd_letters(std::string_view name) {
  uint64_t bits = 0;
  for (const char c : name) bits ^= uint64_t{is_letter(c) || is_digit(c)} << (is_digit(c) ? c - '0' + 32 : c & 31);
  return bits;
}

// A slip changes at most one letter, and so two bits. This rules out nearly every name without reading it.
inline bool may_be_slip(uint64_t letters, uint64_t other_letters) {
  uint64_t changed = letters ^ other_letters;
  changed &= changed - 1;
  return (changed & (changed - 1)) == 0;
}

// Names that differ in these are siblings, not slips.
std::string digits_of(std::string_view name);

// How two names of one style differ.
struct Difference {
  enum class Kind {
    other,
    spacing,  // the same letters, with another case or underscore inside
    order,    // of their words
    plural,   // of one word
    letter,   // of one word: wrong, missing, spare or swapped. Not a digit
  };

  Kind kind = Kind::other;
  std::string written;  // for a letter, that word in each, in lower case
  std::string real;

  bool keeps_first_letter() const { return kind == Kind::letter && written.front() == real.front(); }
};

Difference difference_of(std::string_view written, std::string_view real);

}  // namespace checkdocs
