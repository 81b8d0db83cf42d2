#pragma once

#include <vector>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// The two halves of `Resolver::signatures`.
std::vector<Signature> python_signatures(const Symbol& callable, const Codebase& code);
std::vector<Signature> cpp_signatures(const Symbol& callable, const Codebase& code);

}  // namespace checkdocs
