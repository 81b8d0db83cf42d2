#pragma once

#include <string>

#include "source/libgit.h"

namespace checkdocs {

// Makes a database read the loose objects of a folder and its alternates through our own code. libgit2's never returns
// from a file that was cut short, as a crash or a full disk leaves them.
void guard_loose_objects(git_odb* database, const std::string& folder);

}  // namespace checkdocs
