#pragma once

#include <memory>
#include <string>
#include <vector>

#include "source/repository.h"
#include "source/source.h"

namespace checkdocs {

// A commit, with its first parents as the timeline. Throws an Error if its files cannot be listed.
Source read_commit(const Repository& repository, const std::string& id);
// No files and no history, but the repository's other particulars.
Source read_nothing(const Repository& repository);

// Files whose bytes are all in the repository's objects.
std::shared_ptr<const Snapshot> stored_snapshot(std::shared_ptr<const Objects> objects, std::vector<Entry> entries);

}  // namespace checkdocs
