#include "source/merge.h"

#include <map>
#include <set>

#include "base/path.h"
#include "base/strings.h"
#include "source/diff.h"
#include "source/libgit.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

// One side's file, or both sides' merged.
struct Version {
  Entry entry;  // as its snapshot has it, perhaps under another path
  const Snapshot* snapshot = nullptr;
  std::string merged;  // with no snapshot

  std::optional<std::string> read() const { return snapshot ? snapshot->read(entry) : merged; }
};

// A side's files, by the paths that they had in the base.
class Side {
 public:
  Side(const Snapshot& base, const Snapshot& snapshot) : snapshot_(snapshot), renames_(find_renames(base, snapshot)) {
    for (const auto& [from, to] : renames_) destinations_.insert(to);
  }

  const Entry* successor(const Entry& old) const {
    const std::string* moved = lookup(renames_, old.path);
    return find_entry(snapshot_, moved ? *moved : old.path);
  }
  bool is_destination(const std::string& path) const { return destinations_.contains(path); }

 private:
  const Snapshot& snapshot_;
  std::map<std::string, std::string> renames_;
  StringSet destinations_;
};

class MergedSnapshot : public Snapshot {
 public:
  MergedSnapshot(const Snapshot& base, std::shared_ptr<const Snapshot> local, std::shared_ptr<const Snapshot> upstream)
      : local_(std::move(local)), upstream_(std::move(upstream)) {
    for (const auto& entry : upstream_->entries()) files_.emplace(entry.path, Version{entry, upstream_.get()});
    const Side ours(base, *local_);
    const Side theirs(base, *upstream_);
    std::vector<std::pair<std::string, Version>> added;
    for (const auto& change : compare_snapshots(base, *local_)) {
      if (const Entry* old = find_entry(base, change.path)) {
        apply_change(base, *old, ours.successor(*old), theirs.successor(*old), added);
      } else if (!ours.is_destination(change.path)) {
        added.emplace_back(change.path, Version{*find_entry(*local_, change.path), local_.get()});
      }
    }
    // Last, since a deletion may have made room.
    for (auto& [path, version] : added) add(path, std::move(version));
    for (const auto& [path, version] : files_) entries_.push_back({path, version.entry.kind, version.entry.id});
  }

  const std::vector<Entry>& entries() const override { return entries_; }
  std::optional<std::string> read(const Entry& entry) const override {
    const Version* version = lookup(files_, entry.path);
    return version ? version->read() : std::nullopt;
  }
  std::vector<std::string> conflicts() const { return {conflicts_.begin(), conflicts_.end()}; }

 private:
  // A file that we edited, moved or deleted.
  void apply_change(const Snapshot& base, const Entry& old, const Entry* ours, const Entry* theirs,
                    std::vector<std::pair<std::string, Version>>& added) {
    if (!ours && !theirs) return;
    if (!ours && theirs->path == old.path && theirs->id == old.id) {
      files_.erase(old.path);
      return;
    }
    const bool paths_agree =
        ours && theirs && (ours->path == theirs->path || ours->path == old.path || theirs->path == old.path);
    auto version = paths_agree ? merge_contents(base, old, *ours, *theirs) : std::nullopt;
    if (!version) {
      conflicts_.insert(theirs ? theirs->path : old.path);
      return;
    }
    files_.erase(theirs->path);
    added.emplace_back(ours->path == old.path ? theirs->path : ours->path, std::move(*version));
  }

  std::optional<Version> merge_contents(const Snapshot& base, const Entry& old, const Entry& ours,
                                        const Entry& theirs) const {
    if (ours.id == old.id || ours.id == theirs.id) return Version{theirs, upstream_.get()};
    if (theirs.id == old.id) return Version{ours, local_.get()};
    const auto original = base.read(old);
    auto mine = local_->read(ours);
    const auto other = upstream_->read(theirs);
    const bool are_files = ours.kind == Entry::Kind::file && theirs.kind == Entry::Kind::file;
    if (!are_files || !original || !mine || !other) return std::nullopt;
    // With core.autocrlf, the working tree has line ends that git would not commit.
    if (!contains(*original, '\r')) mine = replace_all(*mine, "\r\n", "\n");
    auto merged = merge_texts(*original, *mine, *other);
    if (!merged) return std::nullopt;
    return Version{{theirs.path, theirs.kind, blob_id(*merged)}, nullptr, std::move(*merged)};
  }

  void add(const std::string& path, Version version) {
    const auto inside = files_.lower_bound(path + "/");
    bool is_blocked = inside != files_.end() && is_within(inside->first, path);
    for (auto folder = folder_of(path); !folder.empty(); folder = folder_of(folder))
      is_blocked |= files_.contains(folder);
    const Version* present = lookup(files_, path);
    if (is_blocked || (present && present->entry.id != version.entry.id)) {
      conflicts_.insert(path);
    } else {
      files_.emplace(path, std::move(version));
    }
  }

  std::shared_ptr<const Snapshot> local_;
  std::shared_ptr<const Snapshot> upstream_;
  std::map<std::string, Version, std::less<>> files_;
  std::vector<Entry> entries_;
  std::set<std::string> conflicts_;
};

}  // namespace

Merge merge_snapshots(const Snapshot& base, std::shared_ptr<const Snapshot> local,
                      std::shared_ptr<const Snapshot> upstream) {
  const auto merged = std::make_shared<MergedSnapshot>(base, std::move(local), std::move(upstream));
  return {merged, merged->conflicts()};
}

}  // namespace checkdocs
