// What an expression of a Python example stands for: one of our modules, classes or functions, an instance of one of
// our classes, or something unknown.
#pragma once

#include <optional>

#include "graph/examples/example_reader.h"

namespace checkdocs {

struct PythonValue {
  Resolution what;  // of an instance, its class
  Footing footing = Footing::shown;
  bool is_instance = false;
  bool is_through_class = false;
  bool is_foreign = false;   // unknown, but it comes from another project's package
  bool is_context = false;   // an instance only once `with` has entered it
  bool is_series = false;    // of instances, as a list or an iterator is
  bool is_member = false;    // it was given its name in the body of a class
  BlockId block = no_block;  // in which it was given its name
  BlockId section = no_block;
  std::optional<OwnCall> own;  // of what the example defines, its parameters and its place

  explicit operator bool() const { return what.found() && !is_context && !is_series; }
  bool is_class() const { return !is_instance && is_all(what, Symbol::Kind::type); }
  bool is_same(const PythonValue& other) const {
    return *this && other && is_instance == other.is_instance && what.symbols[0].name == other.what.symbols[0].name;
  }
};

PythonValue instance_of(Resolution type, Footing footing);
// A variable or a property stands for an instance of its class.
PythonValue value_of(const Resolver& resolver, Resolution found, Footing footing);
PythonValue result_of(const Resolver& resolver, const PythonValue& callee, Node call);
// Those of a function, or of the constructor of a class, that nothing can have changed.
std::optional<std::vector<Parameter>> plain_parameters(Node definition);
// What a loop or an index takes from a value.
PythonValue item_of(PythonValue value);
// What `with` makes of a value.
PythonValue entered(const Resolver& resolver, PythonValue value);

}  // namespace checkdocs
