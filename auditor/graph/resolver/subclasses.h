#pragma once

#include <string_view>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// Whether the product or an example derives a class directly from one of ours, as far as the text shows. With `member`,
// any file counts, but only if it also defines that name.
bool has_subclass(const Symbol& type, const Codebase& code, std::string_view member = {});

}  // namespace checkdocs
