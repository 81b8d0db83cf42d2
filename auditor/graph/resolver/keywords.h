// Where the keywords go that a Python function does not name.
#pragma once

#include <string_view>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// Whether a function, or a class's constructor, may make use of a keyword: it names it, a decorator may take it, or its
// `**kwargs` reach code that does or that we cannot see. False only if the keyword is surely refused or dropped.
bool may_use_keyword(const Symbol& callable, std::string_view keyword, const Codebase& code);

}  // namespace checkdocs
