// The tokens of a short example, which may well be broken. Unlike `Lexer`, which is made for speed, it keeps numbers,
// quotes and whole operators, and tells a string that is never closed.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/language.h"
#include "base/strings.h"

namespace checkdocs {

struct Atom {
  enum class Kind { none, name, keyword, constant, string, open_string, mark };  // an open string takes all its line
  enum class Inside { nothing, call, parentheses, brackets, braces };

  Kind kind = Kind::none;
  std::string_view text;
  Inside inside = Inside::nothing;
  bool starts_line = false;
  size_t indent = 0;  // of its line

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is_name() const { return kind == Kind::name; }
  bool is_literal() const { return kind == Kind::constant || kind == Kind::string; }
  bool opens() const { return is("(") || is("[") || is("{"); }
  bool closes() const { return is(")") || is("]") || is("}"); }
  bool starts_value() const { return is_name() || is_literal() || opens(); }
  bool ends_value() const { return is_name() || is_literal() || closes(); }
};

using Atoms = std::span<const Atom>;

// Python or C++, without comments and the preprocessor's lines.
std::vector<Atom> atoms_of(Language language, std::string_view text);

// Past either end stands an atom of no kind.
const Atom& atom_at(Atoms atoms, size_t index);
// From the first to the last.
std::string_view text_of(Atoms atoms);
// The word that stands at an index or last before it, with its dots; inside a string, that string's last.
std::string_view word_before(Atoms atoms, size_t index);
std::string_view closer_of(const Atom& opener);

}  // namespace checkdocs
