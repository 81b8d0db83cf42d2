// What a file tells PyTorch's dispatcher, or a binding library, about an op.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"
#include "code/lexemes.h"

namespace checkdocs {

class Tree;

struct Registration {
  enum class Kind {
    schema,
    custom_op,       // a schema and an implementation at once; calling the function calls the op
    implementation,  // for each of `keys`
    autograd,
    fake,     // shapes only: neither a kernel nor a use
    binding,  // a C++ function under a Python name
  };

  Kind kind = Kind::schema;
  std::string name_space;         // empty if another file has it
  std::string name;               // without its overload; empty if it is computed
  std::string handle;             // the Python name of the op's object, which may stand in for `name`
  std::vector<std::string> keys;  // dispatch keys or device types as written; none means any, and "" a computed one
  Span span;                      // of the name, or of what computes it
  Span extent;                    // of the call
  Span function;                  // the name of the function that it decorates
  std::vector<std::string_view> uses;  // the names in its arguments
};

struct PythonRegistrations {
  std::vector<Registration> all;
};
PythonRegistrations read_python_registrations(const Tree& tree);
// Whether a Python file is worth parsing for them.
bool may_register_ops(std::string_view python);

// Whether a macro's block holds registrations, and those of `macro(arguments) { body }`.
bool is_registration_macro(std::string_view macro);
std::vector<Registration> read_cpp_registrations(std::string_view text, std::string_view macro, Lexemes arguments,
                                                 Lexemes body);

// Fills in the name, and any namespace, from `ns::name.overload(schema)`.
void set_op_name(Registration& registration, std::string_view spelling);

}  // namespace checkdocs
