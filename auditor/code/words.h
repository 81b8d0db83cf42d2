// The first tier of facts: the identifiers of a source file, from a lexer that is some 30 times faster than a parser
// and that no syntax error can derail. "This name does not exist" rests on these, never on a tree alone.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/language.h"

namespace checkdocs {

// How a file uses a word: any of these, or-ed together.
using Uses = uint8_t;
namespace use {
inline constexpr Uses token = 1;         // in the code proper
inline constexpr Uses string = 2;        // inside a string literal
inline constexpr Uses comment = 4;       // in a comment or docstring
inline constexpr Uses definition = 8;    // it looks defined here: a function, type, macro, constant, field or attribute
inline constexpr Uses environment = 16;  // it looks like the name of an environment variable that is read here
inline constexpr Uses parameter = 32;    // of a Python function that is defined here
inline constexpr Uses alive = token | string;
inline constexpr Uses any = 0xFF;
}  // namespace use

struct Word {
  std::string_view text;  // a view of its defining place if it has one, else of its first
  Uses uses = 0;
};

// Whether a name is spelled like an environment variable: capitals, digits and underscores.
bool is_variable_name(std::string_view name);

// Each distinct identifier, in order of appearance. If only guesses are `wanted`, it may leave the other words out, and
// is much faster.
std::vector<Word> scan_words(Language language, std::string_view text, Uses wanted = use::any);

}  // namespace checkdocs
