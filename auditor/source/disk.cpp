#include "source/disk.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <git2/sys/repository.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/path.h"
#include "source/index.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

// Larger files are data, such as a model's weights: hashing them would cost more than the audit.
constexpr off_t most_hashed_bytes = off_t{32} << 20;

FileStamp stamp_of(const struct stat& status) {
  return {static_cast<uint32_t>(status.st_size), static_cast<uint32_t>(status.st_mtim.tv_sec),
          static_cast<uint32_t>(status.st_mtim.tv_nsec), static_cast<uint32_t>(status.st_ctim.tv_sec)};
}

std::optional<std::string> read_bytes(const std::string& path, const struct stat& status) {
  if (S_ISLNK(status.st_mode)) {
    std::error_code failure;
    std::string target = fs::read_symlink(path, failure);
    return failure ? std::nullopt : std::optional(std::move(target));
  }
  if (!S_ISREG(status.st_mode) || std::cmp_greater(status.st_size, limits::file_bytes)) return std::nullopt;
  const int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::string bytes(status.st_size, '\0');
  size_t filled = 0;
  ssize_t count = 0;
  while (filled < bytes.size() && (count = read(file, &bytes[filled], bytes.size() - filled)) > 0) filled += count;
  close(file);
  bytes.resize(filled);
  return count < 0 ? std::nullopt : std::optional(std::move(bytes));
}

// Finds the files below a root. It never follows a symlink.
class Walk {
 public:
  Walk(std::string root, git_repository* ignore_rules, const std::vector<IndexEntry>& index, std::vector<Gap>& gaps)
      : root_(std::move(root)), ignore_rules_(ignore_rules), gaps_(gaps) {
    for (const auto& tracked : index) {
      tracked_.emplace(tracked.entry.path, &tracked);
      auto folder = folder_of(tracked.entry.path);
      while (!folder.empty() && tracked_folders_.insert(folder).second) folder = folder_of(folder);
    }
    visit_folder("", 0);
    for (const auto& tracked : index) {
      if (tracked.is_sparse) found_.push_back(tracked);
    }
  }

  // Files that git does not track have no id yet.
  std::vector<IndexEntry> take() {
    const auto path = [](const IndexEntry& file) -> const std::string& { return file.entry.path; };
    std::ranges::stable_sort(found_, {}, path);
    found_.erase(std::ranges::unique(found_, {}, path).begin(), found_.end());
    return std::move(found_);
  }

 private:
  bool is_ignored(const std::string& path) const {
    int ignored = 0;
    return ignore_rules_ && git_ignore_path_is_ignored(&ignored, ignore_rules_, path.c_str()) == 0 && ignored != 0;
  }

  void visit_folder(const std::string& folder, size_t depth) {
    std::error_code failure;
    if (depth > limits::nesting) failure = std::make_error_code(std::errc::filename_too_long);
    fs::directory_iterator item;
    if (!failure) item = fs::directory_iterator(root_ + "/" + folder, failure);
    for (; !failure && item != fs::directory_iterator(); item.increment(failure)) {
      const std::string name = item->path().filename();
      if (name != ".git") visit(*item, join_path(folder, name), depth);
    }
    if (!failure) return;
    gaps_.push_back({folder.empty() ? "." : folder, "cannot list this folder: " + failure.message()});
    if (!folder.empty()) found_.push_back({.entry = {folder, Entry::Kind::submodule, unreadable_folder_id}});
  }

  void visit(const fs::directory_entry& item, const std::string& path, size_t depth) {
    std::error_code ignored;
    const auto* known = lookup(tracked_, path);
    const IndexEntry* tracked = known ? *known : nullptr;
    const bool is_link = item.is_symlink(ignored);
    if (is_link || item.is_regular_file(ignored)) {
      const auto kind = is_link ? Entry::Kind::symlink : Entry::Kind::file;
      if (tracked && tracked->entry.kind == kind) {
        found_.push_back(*tracked);
      } else if (tracked || !is_ignored(path)) {
        found_.push_back({.entry = {path, kind}});
      }
    } else if (tracked && tracked->entry.kind == Entry::Kind::submodule) {
      found_.push_back(*tracked);
    } else if (tracked_folders_.contains(path)) {
      visit_folder(path, depth + 1);
    } else if (item.is_directory(ignored) && !is_ignored(path + "/")) {
      if (!fs::exists(item.path() / ".git", ignored)) return visit_folder(path, depth + 1);
      found_.push_back({.entry = {path, Entry::Kind::submodule, "untracked"}});
    }
  }

  std::string root_;
  git_repository* ignore_rules_;
  std::vector<Gap>& gaps_;
  std::unordered_map<std::string_view, const IndexEntry*> tracked_;
  std::unordered_set<std::string_view> tracked_folders_;
  std::vector<IndexEntry> found_;
};

class DiskSnapshot : public Snapshot {
 public:
  DiskSnapshot(std::string root, std::vector<IndexEntry> files, std::shared_ptr<const Objects> objects)
      : root_(std::move(root)), objects_(std::move(objects)) {
    parallel_for(files.size(), [&](size_t index) { identify(files[index]); });
    for (auto& file : files) {
      if (file.stamp) stamps_.emplace(file.entry.path, *file.stamp);
      if (!file.entry.id.empty()) entries_.push_back(std::move(file.entry));
    }
  }

  const std::vector<Entry>& entries() const override { return entries_; }

  // A file may have changed since it was listed. Caches are keyed by id, so other bytes must never pass for its own.
  std::optional<std::string> read(const Entry& entry) const override {
    const std::string path = root_ + "/" + entry.path;
    const FileStamp* listed = lookup(stamps_, entry.path);
    if (struct stat status{}; listed && lstat(path.c_str(), &status) == 0) {
      auto bytes = read_bytes(path, status);
      if (bytes && (stamp_of(status) == *listed || blob_id(*bytes) == entry.id)) return bytes;
    }
    return objects_ ? objects_->blob(entry.id) : std::nullopt;
  }

 private:
  // Gives a file its present id and stamp. One that is only in the index gets no stamp.
  void identify(IndexEntry& file) const {
    const auto indexed = std::exchange(file.stamp, std::nullopt);
    const std::string path = root_ + "/" + file.entry.path;
    struct stat status {};
    if (file.entry.kind == Entry::Kind::submodule || lstat(path.c_str(), &status) != 0) return;
    file.stamp = stamp_of(status);
    if (file.stamp == indexed) return;

    const auto bytes = status.st_size <= most_hashed_bytes ? read_bytes(path, status) : std::nullopt;
    file.entry.id =
        bytes ? blob_id(*bytes)
              : fmt::format("{}:{}:{}.{}", path, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  }

  std::string root_;
  std::shared_ptr<const Objects> objects_;  // null for a plain folder
  std::vector<Entry> entries_;
  StringMap<FileStamp> stamps_;
};

}  // namespace

std::shared_ptr<const Snapshot> read_work_tree(const Repository& repository, std::vector<Gap>& gaps) {
  const auto index = read_index(repository);
  auto files = Walk(repository.work_tree(), repository.handle(), index, gaps).take();
  return std::make_shared<DiskSnapshot>(repository.work_tree(), std::move(files), repository.objects());
}

std::shared_ptr<const Snapshot> read_folder(const std::string& folder, std::vector<Gap>& gaps) {
  // A repository that exists only in memory lends us git's reading of .gitignore files.
  const auto rules = acquire<git_repository_free>(git_repository_new);
  const bool has_rules = rules && git_repository_set_workdir(rules.get(), folder.c_str(), 0) == 0;
  auto files = Walk(folder, has_rules ? rules.get() : nullptr, {}, gaps).take();
  return std::make_shared<DiskSnapshot>(folder, std::move(files), nullptr);
}

}  // namespace checkdocs
