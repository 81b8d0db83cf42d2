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
    // Their edits, if they have one, are safe to apply.
    tuple_parameter,
    leading_zero,
    print_statement,
    comma_in_except,
    missing_colon,
    missing_comma,
    missing_parameters,
    misspelt_keyword,
    garbled_import,
    colon_for_equals,
    colon_after_key,
    hyphen_in_module,
    half_a_scope,
    spare_colon,
    missing_as,
    colon_for_keyword,
    misspelt_directive,
    spare_semicolon,
    missing_semicolon,
    missing_shift,
    spare_mark,
    missing_equals,
    curly_quotes,
    await_in_plain_function,
    // Theirs are guesses, if they have one.
    missing_bracket,
    missing_opener,
    spare_bracket,
    missing_quote,
    spare_quote,
    mixed_quotes,
    apostrophe,
    positional_after_keyword,
    equals_for_comparison,
    repeated_keyword,
    required_after_default,
    return_outside_function,
    missing_indent,
    uneven_indent,
    unreadable,
  };

  Kind kind = Kind::print_statement;
  Span word;  // at, or just before, the error
  Span wrong;
  std::string right;         // what to write in place of `wrong`; empty with an empty `wrong` if that is not clear
  bool is_doubtful = false;  // its block may be a sketch, or output

  bool is_sure() const { return kind < Kind::missing_bracket; }  // of its edit
  bool is_python_2() const { return kind <= Kind::comma_in_except; }
  std::string applied_to(std::string_view text) const {
    return std::string(text).replace(wrong.begin, wrong.size(), right);
  }
  // The distance wraps around to move it back.
  void move_by(size_t distance) {
    word = {word.begin + distance, word.end + distance};
    wrong = {wrong.begin + distance, wrong.end + distance};
  }
};

// In order. Without a label that says it is Python, all the rest of it must parse.
std::vector<Slip> find_python_slips(std::string_view python, bool is_labelled);
// In code that parses.
std::vector<Slip> find_python_misuses(const Tree& python);
std::vector<Slip> find_cpp_slips(std::string_view cpp);
std::vector<Slip> find_json_slips(std::string_view json);
std::vector<Slip> find_toml_slips(std::string_view toml);

// What the languages share. `line` and `part` are views into `text`.
std::optional<Slip> string_left_open(std::string_view text, std::string_view line);
Span last_word_of(std::string_view text, std::string_view part);
std::string_view line_around(std::string_view text, size_t offset);

}  // namespace checkdocs
