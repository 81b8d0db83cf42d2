#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "source/repository.h"
#include "source/snapshot.h"

namespace checkdocs {

// What git compares to tell that a file has not changed, cut to 32 bits as the index has it.
struct FileStamp {
  uint32_t size = 0;
  uint32_t modified = 0;
  uint32_t modified_nanoseconds = 0;
  uint32_t changed = 0;
  bool operator==(const FileStamp&) const = default;
};

struct IndexEntry {
  Entry entry;
  std::optional<FileStamp> stamp;  // of the file on disk when it had the entry's id, if that can be trusted
  bool is_sparse = false;          // left out of the checkout on purpose
  bool is_intent = false;          // `git add --intent-to-add`: tracked, with nothing staged
  bool is_conflicted = false;      // then `entry` is our side
};

// Sorted by path.
std::vector<IndexEntry> read_index(const Repository& repository);

}  // namespace checkdocs
