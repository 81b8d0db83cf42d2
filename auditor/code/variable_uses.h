#pragma once

#include <optional>
#include <string>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

// Places where one file may hand the name of an environment variable to something that reads it. Whether a call is to
// a wrapper is known only once all files are linked, in graph/environment.h.
struct VariableUses {
  enum class Form {
    literal,
    prefix,     // the start of a name that is composed at run time
    constant,   // `text` is an identifier that holds the name
    parameter,  // of the enclosing function, whose name is `text`; so that function is a wrapper
  };
  struct Use {
    std::string callee;   // its last name; empty if it reads the environment itself
    size_t position = 0;  // among the call's arguments
    Form form = Form::literal;
    std::string text;
    Span span;
    size_t parameter = 0;  // its position, not counting `self`
    std::optional<std::string> fallback;
  };

  std::vector<Use> uses;
};

// For Python, C++ and shell.
VariableUses read_variable_uses(const Tree& tree);

}  // namespace checkdocs
