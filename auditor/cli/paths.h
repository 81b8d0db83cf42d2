#pragma once

#include <string>

#include "engine/project.h"

namespace checkdocs {

// A path from the command line as the snapshot spells it. It may be absolute, or start at the current folder or at the
// repository's root. Throws an Error if the snapshot has no such file or folder.
std::string path_in_project(const Project& project, const std::string& typed);

}  // namespace checkdocs
