// Readings of C++ declarations.
#pragma once

#include <string>
#include <string_view>

#include "code/syntax.h"

namespace checkdocs {

struct Declarator {
  Node name;      // null if it is abstract; it may be qualified
  Node function;  // the `function_declarator` of that name, if it declares a function
};

// Looks through pointers, references, arrays, parentheses and initialisers.
Declarator read_declarator(Node declarator);

// `a::B` of `typename a::template B<int>`; white space goes too.
std::string without_template_arguments(std::string_view name);

// The class that a type names, less `const`, `&`, `*` and template arguments; empty if it is no plain name.
std::string class_of_type(std::string_view type);

}  // namespace checkdocs
