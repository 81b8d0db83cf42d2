#pragma once

#include <string>
#include <vector>

#include "source/libgit.h"

namespace checkdocs {

// A store, and those that it borrows from, as `git clone --shared` and `--reference` arrange.
std::vector<std::string> with_alternates(const std::string& folder);

// Makes a database read the loose objects of a folder and its alternates through our own code. libgit2's never returns
// from a file that was cut short, as a crash or a full disk leaves them.
void guard_loose_objects(git_odb* database, const std::string& folder);

}  // namespace checkdocs
