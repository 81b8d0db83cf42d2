// Results of pure functions, kept on disk between runs. An entry is a file, named by a hash of its key and of this
// binary, that appears by a rename and carries a checksum. So concurrent runs, a kill, damage, and a full or read-only
// disk can only cause a miss, and none of them is an error.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace checkdocs {

class Cache {
 public:
  static constexpr uint64_t default_capacity = uint64_t{512} << 20;

  // The one that the process shares. It keeps nothing until it is opened.
  static Cache& shared();

  // Not while other threads use it. An empty folder turns it off.
  void open(std::string folder, uint64_t capacity = default_capacity);
  bool is_open() const { return !folder_.empty(); }

  // The key holds everything that the value depends on; `kind` tells apart the functions.
  std::optional<std::string> get(std::string_view kind, std::string_view key) const;
  void put(std::string_view kind, std::string_view key, std::string_view value);

  // Drops the entries that were used least lately, if what was written since the last call may have overfilled it.
  void trim();

 private:
  std::string path_of(std::string_view kind, std::string_view key) const;

  std::string folder_;
  uint64_t capacity_ = 0;
  uint64_t build_ = 0;
  std::atomic<uint64_t> written_ = 0;  // numbers the drafts
  std::atomic<uint32_t> touched_shards_ = 0;
};

// An entry's bytes on disk, and its value if they are whole.
std::string seal_entry(std::string_view name, std::string_view value);
std::optional<std::string> unseal_entry(std::string_view name, std::string bytes);

}  // namespace checkdocs
