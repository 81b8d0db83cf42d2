#pragma once

#include <memory>
#include <string>
#include <vector>

#include "source/snapshot.h"

namespace checkdocs {

struct Merge {
  std::shared_ptr<const Snapshot> snapshot;
  std::vector<std::string> conflicts;  // sorted; these paths are as upstream has them
};

// What `local` changed since `base`, on top of `upstream`, following renames on both sides. It happens in memory: even
// with a backend that keeps no objects, libgit2's merge of trees would touch the repository's packs.
Merge merge_snapshots(const Snapshot& base, std::shared_ptr<const Snapshot> local,
                      std::shared_ptr<const Snapshot> upstream);

}  // namespace checkdocs
