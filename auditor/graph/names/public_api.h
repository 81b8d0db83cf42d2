#pragma once

#include <string>
#include <vector>

#include "graph/resolver/resolver.h"

namespace checkdocs {

struct PublicMember {
  std::string name;  // under this owner
  Symbol symbol;
  // `__all__`, its package's `__init__` or a binding names it; in C++, it has a Doxygen comment.
  bool is_declared = false;
  const File* exporter = nullptr;  // the module or package that offers it

  const File* file() const { return symbol.place.file; }
};

// What a Python module or class offers its users, sorted by name: what `__all__` lists, a package re-exports or a
// binding names, and otherwise what it defines. Nothing private, deprecated or inherited. A C++ header counts as a
// module, and offers the functions and classes of its namespaces.
std::vector<PublicMember> public_members(const Symbol& owner, const Codebase& code);

// The same for a module or header by its file, but only the functions and classes that it defines itself.
std::vector<PublicMember> own_members(const File& file, const Codebase& code);

struct InheritedMembers {
  const Definition* base = nullptr;
  std::vector<PublicMember> members;
};

// The public members that a class takes from each of its bases, and does not override.
std::vector<InheritedMembers> inherited_members(const Symbol& type, const Codebase& code);

// Whether it serves the other names, and is not used for itself: a constant, a type alias, a plain attribute, an
// abstract class, a mixin or a protocol.
bool is_auxiliary(const PublicMember& member);

bool is_exception(const PublicMember& member);
bool has_docstring(const PublicMember& member);

// Whether a file's name says that it holds odds and ends for the project's own use.
bool is_toolshed(const File& file);

// Whether a comment at its definition, or over the lines that export it, says that it is not for today's users.
bool is_set_aside(const PublicMember& member);

// Whether its docstring is written for a reference: it has parameters, a result, attributes or an example.
bool has_full_docstring(const Symbol& symbol);

// Whether its docstring tells users in which version it came.
bool is_announced(const Symbol& symbol);

// Where a test, or an example, has its name; null if none does.
Place use_in(Role role, const PublicMember& member, const Codebase& code);

// Whether the product itself never uses it, so that it can only be there for others.
bool is_only_for_users(const PublicMember& member, const Codebase& code);

}  // namespace checkdocs
