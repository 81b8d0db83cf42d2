#pragma once

#include <string>

#include "cli/options.h"
#include "engine/project.h"

namespace checkdocs {

// A path from the command line as the snapshot spells it. It may be absolute, or start at the current folder or at the
// repository's root. Throws an Error if the snapshot has no such file or folder.
std::string path_in_project(const Project& project, const std::string& typed);

// With no --repo, a lone path that is the root of a work tree means that repository, not a part of the current one.
void take_path_as_repository(Options& options);

}  // namespace checkdocs
