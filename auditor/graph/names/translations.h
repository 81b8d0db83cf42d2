#pragma once

#include <vector>

#include "graph/files.h"

namespace checkdocs {

// The English pages that a page may be translated from: those whose paths differ from its own in a language's code.
std::vector<const File*> originals_of(const File& page, const Files& files);

}  // namespace checkdocs
