// Where the docs mention something: what a rename would leave behind.
#pragma once

#include <string_view>
#include <vector>

#include "graph/docs.h"

namespace checkdocs {

// `name` is a symbol, qualified or not, a variable, a flag, or a path from the root or its last components. It need not
// exist any more. Sorted by file and position.
std::vector<Place> find_references(const Docs& docs, std::string_view name);

}  // namespace checkdocs
