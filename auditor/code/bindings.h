// The Python names that a C++ file makes with pybind11 or nanobind.
#pragma once

#include <string>
#include <vector>

#include "code/definitions.h"

namespace checkdocs {

// A module or class that is passed to another function, which may bind more in it.
struct Handoff {
  std::string callee;  // the last part of its name
  std::string path;    // dotted, below the binder's own object; empty for that object
};

// A `PYBIND11_MODULE` or `NB_MODULE`, or a function that binds names in a module or class that it is given.
struct Binder {
  bool is_module = false;
  Definition contents;  // it has the module's or the function's name
  std::vector<Handoff> handoffs;
};

struct Bindings {
  std::vector<Binder> binders;
};

Bindings read_bindings(const Tree& tree);

// The parameters that Python passes to the function that a `def` call binds; nothing if the call does not show them.
std::optional<std::vector<Parameter>> bound_parameters(Node call, bool has_self);

}  // namespace checkdocs
