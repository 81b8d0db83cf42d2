// Python names that do not start at a top-level package.
#pragma once

#include <string_view>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// `module.name` by the module's last parts, or `Class.member`.
Resolution resolve_by_suffix(std::string_view name, const Codebase& code);

// Whether the standard library has a module of this name, or our code also takes the name from another project.
bool is_also_foreign(std::string_view name, const Codebase& code);

// The classes of this name, in any module; the likeliest few.
std::vector<Symbol> python_classes_named(std::string_view name, const Codebase& code);

// Whatever Python or a binding calls by this name, in any module or class; the likeliest few.
std::vector<Symbol> python_symbols_named(std::string_view name, const Codebase& code);

}  // namespace checkdocs
