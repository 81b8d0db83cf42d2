#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "graph/file.h"

namespace checkdocs {

// The files of one snapshot, by path.
class Files {
 public:
  // Takes over from `previous`, with all that was extracted from them, the files that are unchanged.
  explicit Files(const std::shared_ptr<const Snapshot>& snapshot, const Files* previous = nullptr);

  // Sorted by path. Symlinks and submodules are among them, with the language `other`.
  const std::vector<const File*>& all() const { return all_; }
  std::span<const File* const> under(std::string_view folder) const;
  std::vector<const File*> matching(const std::vector<std::string>& globs) const;  // as `globs_select` reads them
  std::span<const File* const> named(std::string_view name) const;                 // in any folder

  // These follow symlinks, but never out of the repository.
  const File* find(std::string_view path) const;
  bool is_folder(std::string_view path) const;
  bool exists(std::string_view path) const { return find(path) || is_folder(path); }

  // The files and folders whose last components are `tail`, sorted.
  std::vector<std::string_view> ending_with(std::string_view tail) const;
  // The real spelling of a path that differs only in case; empty if there is none.
  std::string_view ignoring_case(std::string_view path) const;

  // Of any path, also one that is gone.
  Role role_of(std::string_view path) const;
  // Whether a path lies where we cannot look: in a submodule, or behind a symlink that leaves the snapshot.
  bool is_out_of_sight(std::string_view path) const;
  // Whether the snapshot's .gitignore files cover a path, which then is likely build output.
  bool is_ignored(std::string_view path) const;

 private:
  std::optional<std::string> follow_symlinks(std::string_view path) const;

  std::vector<std::shared_ptr<const File>> owned_;
  std::vector<const File*> all_;
  std::unordered_map<std::string_view, size_t> by_path_;
  std::unordered_map<std::string_view, std::vector<const File*>> by_name_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> folders_by_name_;
  std::unordered_set<std::string_view> folders_;
  std::vector<std::string> vendored_folders_;
  bool has_symlinks_ = false;
  Lazy<StringMap<std::string_view>> by_lower_case_;
};

}  // namespace checkdocs
