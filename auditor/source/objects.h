#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/memo.h"
#include "base/strings.h"
#include "source/libgit.h"
#include "source/packs.h"
#include "source/timeline.h"

namespace checkdocs {

struct CommitObject {
  Commit summary;
  git_oid tree{};
  std::vector<std::string> parents;  // as the commit states them, even past a shallow clone's boundary
  int64_t time = 0;
};

// A repository's objects, for many threads at once. One that is missing or damaged comes back as nothing.
class Objects {
 public:
  using Database = GitHandle<git_odb, git_odb_free>;

  explicit Objects(std::string folder) : folder_(std::move(folder)) {}

  std::optional<std::string> blob(std::string_view id) const;
  std::optional<CommitObject> commit(std::string_view id) const;
  // In git's own format.
  std::shared_ptr<const std::string> tree(const git_oid& id) const;
  // For libgit2's own use. Null if it cannot be opened.
  Database open() const;

 private:
  std::optional<std::string> read(const git_oid& id, git_object_t type) const;

  std::string folder_;
  Lazy<std::unique_ptr<const Packs>> packs_;
  mutable std::mutex mutex_;
  // libgit2 locks a database for the whole of a read, so each reader borrows its own. They share the mapped packs
  // and their caches of delta bases.
  mutable std::vector<Database> idle_;
  mutable StringMap<std::shared_ptr<const std::string>> trees_;
  mutable size_t tree_bytes_ = 0;
};

}  // namespace checkdocs
