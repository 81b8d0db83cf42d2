// The project's own code and tests are run, so what they write works, however little we can see of how: through lazy
// imports, descriptors, decorators or macros.
#pragma once

#include <string_view>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// Where they take a member from an owner that seems to lack it. `written` is how an example spells it.
Place precedent_for_member(const Codebase& code, const Symbol& owner, std::string_view member,
                           std::string_view written);

// Where they pass a keyword to a callee that is spelled like `written`.
Place precedent_for_keyword(const Codebase& code, std::string_view written, std::string_view keyword);

}  // namespace checkdocs
