#pragma once

#include <string>
#include <string_view>

namespace checkdocs {

// Whether one letter inside a word of `real` is wrong, missing, spare or swapped in `written`. Unlike other slips, such
// as a plural or another case, that does not give a name which someone else may have chosen.
bool is_typo_of(std::string_view written, std::string_view real);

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
