#pragma once

#include <optional>
#include <string>
#include <vector>

namespace checkdocs {

struct Entry {
  enum class Kind { file, symlink, submodule };

  std::string path;
  Kind kind = Kind::file;
  std::string id;  // equal ids mean equal bytes; the blob id where git knows it
};

// A read-only set of files: a commit, the index, the working tree, a merge or a plain folder. Safe to share between
// threads.
class Snapshot {
 public:
  virtual ~Snapshot() = default;

  // Sorted by path. Folders are implied.
  virtual const std::vector<Entry>& entries() const = 0;
  // A file's bytes, or a symlink's target, which is never followed. Nothing if they cannot be read.
  virtual std::optional<std::string> read(const Entry& entry) const = 0;
};

}  // namespace checkdocs
