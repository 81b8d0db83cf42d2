// A qualified name that its plain owner lacks may be right all the same, if its first part means something else.
#pragma once

#include <string>
#include <string_view>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// Whether some file imports, under the name's first part, another module that may have the rest.
bool is_found_under_an_alias(std::string_view name, const Codebase& code);

// Whether a macro may make the name by pasting a piece of it to an argument.
bool may_be_pasted(std::string_view name, const Codebase& code);

// Why a name that never resolved need be no member of that owner at all: it is a key of the settings, an attribute of
// an object that is named like the package, a parameter, or a name in another language. Empty if it can be none.
std::string other_reading(std::string_view name, const Resolution& resolution, const Codebase& code);

}  // namespace checkdocs
