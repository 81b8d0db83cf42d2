// A short cut to packed objects, which is where nearly all of a history is: it inflates with libdeflate, and
// copies less than libgit2. It gives nothing for whatever is missing, damaged, huge or in a pack that has appeared
// since it looked, and libgit2 is then asked.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "source/libgit.h"

namespace checkdocs {

// For many threads at once.
class Packs {
 public:
  // Each store is an `objects` folder.
  explicit Packs(const std::vector<std::string>& stores);
  ~Packs();

  std::optional<std::string> read(const git_oid& id, git_object_t type) const;

 private:
  class Pack;
  struct Object {
    int type;
    std::string bytes;
  };
  // By where an object's entry is mapped.
  using Generation = std::unordered_map<const char*, std::shared_ptr<const Object>>;

  std::optional<std::string> read(const Pack& pack, uint64_t offset, git_object_t type) const;
  std::shared_ptr<const Object> recall(const char* entry) const;
  std::shared_ptr<const Object> remember(const char* entry, Object object) const;

  std::vector<std::unique_ptr<const Pack>> packs_;
  // What deltas were lately applied to, and what they made. The older generation goes when the newer one is full.
  mutable std::mutex mutex_;
  mutable Generation newer_;
  mutable Generation older_;
  mutable size_t newer_bytes_ = 0;
  mutable size_t growth_bytes_ = 0;
};

}  // namespace checkdocs
