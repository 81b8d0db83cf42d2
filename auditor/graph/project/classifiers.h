#pragma once

#include <vector>

#include "graph/project/packaging.h"

namespace checkdocs {

// The releases of Python that a package's classifiers list, oldest first. Each `value` is a release, as in "3.12".
const std::vector<Declared>& classified_pythons(const Package& package, const Codebase& code);

}  // namespace checkdocs
