// The ways in which a Python file makes names as it runs.
#pragma once

#include "code/syntax.h"

namespace checkdocs {

// Whether a module writes to its own globals, or puts another object in its place.
bool rewrites_itself(Node root);

// Whether a call makes a `__getattr__` from tables that the file spells, as lazy_loader's `attach` does.
bool attaches_only_spelled_names(Node call);

// Whether a module's `__getattr__` serves only names that the file spells in strings, as one for old aliases does.
bool serves_only_spelled_names(Node function);

}  // namespace checkdocs
