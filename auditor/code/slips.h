// Syntax errors that are slips of the pen. A parse error alone proves nothing in docs, which are full of fragments and
// pseudo-code; an error that one small edit repairs, in code that is otherwise whole, does.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct Slip {
  enum class Kind {
    print_statement,
    missing_colon,
    missing_comma,
    misspelt_keyword,
    colon_for_equals,
    equals_for_colon,
    hyphen_in_module,
    half_a_scope,
    spare_colon,
    missing_as,
    colon_for_keyword,
    misspelt_directive,
    spare_semicolon,
    spare_mark,
    missing_equals,
    equals_for_comparison,
    missing_bracket,
    missing_opener,
    spare_bracket,
    missing_quote,
  };

  Kind kind = Kind::print_statement;
  Span word;  // at, or just before, the error
  Span wrong;
  std::string right;  // what to write in place of `wrong`; empty with an empty `wrong` if that is not clear

  std::string applied_to(std::string_view text) const {
    return std::string(text).replace(wrong.begin, wrong.size(), right);
  }
};

std::vector<Slip> find_python_slips(const Tree& python);
std::vector<Slip> find_cpp_slips(std::string_view cpp);
std::vector<Slip> find_toml_slips(std::string_view toml);

// What the languages share. `line` is a view into `text`.
std::optional<Slip> string_left_open(std::string_view text, std::string_view line);
Span telling_word(std::string_view text, std::string_view line);  // the name that it defines, or else its last word

}  // namespace checkdocs
