// Differences between texts and between snapshots, as git sees them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/snapshot.h"

namespace checkdocs {

// A run of changed lines. They count from 1; an empty run stands at the line before it.
struct Hunk {
  struct Lines {
    size_t first = 0;
    size_t count = 0;
    bool contains(size_t line) const { return first <= line && line < first + count; }
  };
  Lines before;
  Lines after;
};

std::vector<Hunk> diff_lines(std::string_view before, std::string_view after);
// What `git apply` takes to turn one file's bytes into the other's.
std::string diff_as_patch(const std::string& path, std::string_view before, std::string_view after);
// Both sides' changes to a text; nothing if they conflict.
std::optional<std::string> merge_texts(std::string_view base, std::string_view ours, std::string_view theirs);

// The new path of each file that is gone, if a file that was added is at least half the same.
std::map<std::string, std::string> find_renames(const Snapshot& before, const Snapshot& after);

}  // namespace checkdocs
