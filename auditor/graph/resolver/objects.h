// Names that start at a variable, such as `request.headers`.
#pragma once

#include <string_view>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// The member, in the classes that our code habitually keeps in a variable of that name. It is found or unknown: a
// habit cannot show that something is absent.
Resolution resolve_on_object(std::string_view name, const Codebase& code);

}  // namespace checkdocs
