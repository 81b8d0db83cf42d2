#pragma once

#include <string>
#include <vector>

#include "source/snapshot.h"

namespace checkdocs {

// The folders that hold a copy of another project, whatever they are called. Such a folder has a mark of its origin (a
// licence or forge settings of its own, a vendoring tool's record, `linguist-vendored`), and never names this project.
std::vector<std::string> find_vendored_folders(const Snapshot& snapshot);

}  // namespace checkdocs
