// Not every file in a repository speaks for it, here and now.
#pragma once

#include "graph/codebase.h"

namespace checkdocs {

// Whether a file is test data, a template or a built copy, whose words are meant for some other place.
bool is_specimen(const File& file);

}  // namespace checkdocs
