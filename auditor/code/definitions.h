// The second tier of facts: what one Python or C++ file defines. It is syntactic; graph/resolver.h links the files.
// Nodes point into the tree, which must outlive these.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/parameters.h"
#include "code/syntax.h"

namespace checkdocs {

struct Definition {
  enum class Kind {
    module,  // a file, an extension's module, or one that a function assembles from `types.ModuleType`
    name_space,
    type,
    function,  // also a lambda that is given a name
    variable,  // also a field, an enumerator, a bound property and an attribute that a method assigns
    macro,
    import,  // `import`, `using ns::name` and `namespace a = b`
    alias,   // `using A = B`, `typedef`, and a bound name that repeats another
  };

  Kind kind = Kind::variable;
  std::string name;  // empty for a file and for an unnamed namespace
  Span name_span;
  Node node;  // the whole of it; for a binding, its call; none for a namespace

  // The docstring inside its quotes, the comments before a C++ declaration, or a binding's literals with their quotes.
  Span doc;

  // Of an import, the dotted name with its leading dots; of an alias, the other name without template arguments; of a
  // binding, the C++ function or class behind it.
  std::string target;
  std::string type;  // as written: a variable's type, or a function's result
  Node value;        // a variable's initial value

  // As declared, `self` included. A binding has those that Python passes, without `self`.
  std::vector<Parameter> parameters;
  bool has_parameters = false;          // false for a macro without a list, and a binding that does not show them
  std::vector<std::string> decorators;  // dotted names, without arguments

  std::vector<std::string> bases;  // without subscripts or template arguments
  std::string metaclass;
  std::string keyword;              // of a C++ type: class, struct, union, enum or concept
  std::vector<Definition> members;  // a function's are only the modules that it assembles

  // Why it may have members that are not listed: `__getattr__`, `setattr`, a macro, a syntax error. Empty if closed.
  std::string why_open;
  // What it takes every name from: `from x import *` and `using namespace x`.
  std::vector<std::string> star_imports;

  bool is_transparent = false;  // its members are visible outside: an inline or unnamed namespace, an unscoped enum
  bool is_instance = false;     // `self.name = ...` in a method
  bool is_private = false;      // C++ `private` or `protected`
  bool is_bound = false;        // by pybind11 or nanobind
  bool is_template = false;
  bool is_forward = false;  // a C++ type that is only declared

  const Definition* member(std::string_view member_name) const;  // the first of that name
  bool has_decorator(std::string_view last_part) const;
};

struct Definitions {
  Definition top{.kind = Definition::Kind::module};  // the module, or the global namespace with the file's macros
  std::optional<std::vector<std::string>> exported;  // `__all__`
  bool exports_are_computed = false;                 // then `exported` has only the names that are spelled out
  std::vector<std::string> includes;                 // as written, without quotes or brackets
  // C++ that may define names without our seeing it: macro bodies, macro calls among declarations, syntax errors.
  std::vector<Span> unread;
};

// Use it as `file.facts(read_definitions)`. It reads a snippet from the docs just as well.
Definitions read_definitions(const Tree& tree);

// `a.b.c` for a Python name or a chain of attributes on one; empty for any other expression.
std::string dotted_name(Node expression);

// The two halves of `read_definitions`.
Definitions read_python_definitions(const Tree& tree);
Definitions read_cpp_definitions(const Tree& tree);

}  // namespace checkdocs
