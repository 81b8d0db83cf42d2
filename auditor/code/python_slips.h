// Syntax errors that are slips of the pen. A parse error alone proves nothing in docs, which are full of fragments and
// pseudo-code; an error that one character repairs, in code that is otherwise whole, does.
#pragma once

#include <string>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct Slip {
  enum class Kind { print_statement, missing_colon, missing_comma, missing_bracket, spare_bracket, missing_quote };

  Kind kind = Kind::print_statement;
  Span word;  // at, or just before, the error
  Span wrong;
  std::string right;  // what to write in place of `wrong`; empty with an empty `wrong` if that is not clear
};

std::vector<Slip> find_slips(const Tree& python);

}  // namespace checkdocs
