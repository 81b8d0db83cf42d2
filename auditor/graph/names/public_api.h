#pragma once

#include <string>
#include <vector>

#include "graph/resolver/resolver.h"

namespace checkdocs {

struct PublicMember {
  std::string name;  // under this owner
  Symbol symbol;
};

// What a Python module or class offers its users, sorted by name: what `__all__` lists, a package re-exports or a
// binding names, and otherwise what it defines. Nothing private, deprecated or inherited.
std::vector<PublicMember> public_members(const Symbol& owner, const Codebase& code);

}  // namespace checkdocs
