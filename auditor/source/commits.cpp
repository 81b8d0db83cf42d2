#include "source/commits.h"

#include <deque>
#include <mutex>

#include "base/error.h"
#include "source/trees.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

class StoredSnapshot : public Snapshot {
 public:
  StoredSnapshot(std::shared_ptr<const Objects> objects, std::vector<Entry> entries)
      : objects_(std::move(objects)), entries_(std::move(entries)) {}

  const std::vector<Entry>& entries() const override { return entries_; }
  std::optional<std::string> read(const Entry& entry) const override { return objects_->blob(entry.id); }

 private:
  std::shared_ptr<const Objects> objects_;
  std::vector<Entry> entries_;
};

// libgit2's own walk fails at a shallow clone's boundary, and reads the whole history before it yields a commit.
class FirstParents : public Timeline {
 public:
  FirstParents(std::shared_ptr<const Objects> objects, std::string head, Reach reach)
      : objects_(std::move(objects)), reach_(reach), next_(std::move(head)) {}

  Reach reach() const override { return reach_; }

  size_t length(size_t limit) const override {
    const std::lock_guard lock(mutex_);
    walk_to(limit);
    return std::min(limit, commits_.size());
  }

  Commit commit(size_t state) const override {
    const CommitObject* found = at(state);
    return found ? found->summary : Commit{};
  }

  std::optional<std::vector<Change>> changes(size_t older, size_t newer) const override {
    const CommitObject* before = at(older);
    const CommitObject* after = at(newer);
    return before && after ? compare_trees(*objects_, before->tree, after->tree) : std::nullopt;
  }

  std::optional<std::string> id_at(size_t state, std::string_view path) const override {
    const CommitObject* found = at(state);
    return found ? id_in_tree(*objects_, found->tree, path) : std::nullopt;
  }

  std::optional<std::string> read(const std::string& id) const override { return objects_->blob(id); }

 private:
  const CommitObject* at(size_t state) const {
    const std::lock_guard lock(mutex_);
    walk_to(state + 1);
    return state < commits_.size() ? &commits_[state] : nullptr;
  }

  void walk_to(size_t count) const {
    // Objects are not verified, so a damaged repository could have a commit that is its own ancestor.
    while (commits_.size() < count && !next_.empty() && seen_.insert(next_).second) {
      auto commit = objects_->commit(next_);
      next_ = commit && !commit->parents.empty() ? commit->parents[0] : "";
      if (commit) commits_.push_back(std::move(*commit));
    }
  }

  std::shared_ptr<const Objects> objects_;
  Reach reach_;
  mutable std::mutex mutex_;
  mutable std::deque<CommitObject> commits_;  // growing moves none of them
  mutable std::string next_;
  mutable StringSet seen_;
};

std::optional<Gap> missing_history(const Repository& repository) {
  if (repository.is_shallow()) return Gap{"history", "shallow clone; run git fetch --unshallow"};
  if (repository.is_partial()) return Gap{"history", "partial clone, which may lack old files; clone without --filter"};
  return std::nullopt;
}

}  // namespace

std::shared_ptr<const Snapshot> stored_snapshot(std::shared_ptr<const Objects> objects, std::vector<Entry> entries) {
  return std::make_shared<StoredSnapshot>(std::move(objects), std::move(entries));
}

Source read_nothing(const Repository& repository) {
  Source source{.snapshot = stored_snapshot(repository.objects(), {}),
                .default_branch = repository.default_branch(),
                .root = repository.work_tree()};
  source.timeline = single_state(source.snapshot);
  for (auto& remote : repository.remotes()) source.remote_urls.push_back(std::move(remote.url));
  return source;
}

Source read_commit(const Repository& repository, const std::string& id) {
  const auto commit = repository.objects()->commit(id);
  auto entries = commit ? list_tree(*repository.objects(), commit->tree) : std::nullopt;
  if (!entries) {
    throw Error("cannot list the files of commit {}: {}", id,
                repository.is_partial() ? "this partial clone lacks its trees; check it out once to fetch them"
                                        : "a tree is missing, damaged or beyond the limits; run `git fsck`");
  }
  Source source = read_nothing(repository);
  const auto gap = missing_history(repository);
  if (gap) source.gaps.push_back(*gap);
  source.revision = id;
  source.snapshot = stored_snapshot(repository.objects(), std::move(*entries));
  source.timeline = std::make_shared<FirstParents>(repository.objects(), id,
                                                   gap ? Timeline::Reach::partial : Timeline::Reach::complete);
  return source;
}

}  // namespace checkdocs
