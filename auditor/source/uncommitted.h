// States that no commit holds: the index, the working tree, an editor's buffers, a merge in memory.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "source/source.h"

namespace checkdocs {

// `source` with a snapshot as its newest state. If the two have the same files, the timeline and revision stay.
Source with_snapshot(Source source, std::shared_ptr<const Snapshot> snapshot);
// `source` with an editor's buffers, by path, over its files. A path that it lacks is added.
Source with_buffers(Source source, const std::map<std::string, std::string>& buffers);

// The timeline of a snapshot that has no history.
std::shared_ptr<const Timeline> single_state(std::shared_ptr<const Snapshot> snapshot);

// Sorted by path.
std::vector<Change> compare_snapshots(const Snapshot& before, const Snapshot& after);
// The entry at a path, or null.
const Entry* find_entry(const Snapshot& snapshot, std::string_view path);

}  // namespace checkdocs
