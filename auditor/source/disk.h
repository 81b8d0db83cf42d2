#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/gap.h"
#include "source/repository.h"
#include "source/snapshot.h"

namespace checkdocs {

// A folder that cannot be listed is entered as a submodule with this id: what it holds is unknown, not absent.
inline constexpr const char* unreadable_folder_id = "unreadable";

// Tracked and untracked files, less what git ignores. What a sparse checkout leaves out is read from the index.
std::shared_ptr<const Snapshot> read_work_tree(const Repository& repository, std::vector<Gap>& gaps);
// A folder's files, less what its .gitignore files name.
std::shared_ptr<const Snapshot> read_folder(const std::string& folder, std::vector<Gap>& gaps);

}  // namespace checkdocs
