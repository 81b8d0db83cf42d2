#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "source/libgit.h"
#include "source/objects.h"

namespace checkdocs {

struct Remote {
  std::string name;
  std::string url;  // without credentials
};

// A repository's refs and settings, for one thread. Snapshots and timelines keep only its `objects`.
class Repository {
 public:
  explicit Repository(GitHandle<git_repository, git_repository_free> handle);

  git_repository* handle() const { return handle_.get(); }
  const std::shared_ptr<const Objects>& objects() const { return objects_; }
  const std::string& git_folder() const { return git_folder_; }
  const std::string& work_tree() const { return work_tree_; }  // empty if it is bare
  // Where to run git.
  const std::string& folder() const { return work_tree_.empty() ? git_folder_ : work_tree_; }

  bool is_shallow() const;
  bool is_partial() const;
  bool has_refs() const;
  std::vector<Remote> remotes() const;

  // The id of the commit that a revision names.
  std::optional<std::string> find_commit(const std::string& revision) const;
  // The same, or an Error that says how to get it.
  std::string require_commit(const std::string& revision) const;
  // The branch that a revision names, less any remote's name; else HEAD's, if the revision is its tip.
  std::string branch_of(const std::string& revision) const;
  std::string default_branch() const;
  // What a symbolic ref, such as HEAD, points to; empty for any other ref.
  std::string target_of(const std::string& ref) const;

 private:
  GitHandle<git_repository, git_repository_free> handle_;
  std::string git_folder_;
  std::string work_tree_;
  std::shared_ptr<const Objects> objects_;
};

// What is at a path: a repository, or else a folder and the reason that it has no history.
struct Located {
  std::optional<Repository> repository;
  std::string folder;
  std::string why_no_history;
};

// With an empty path, looks around the current folder. Throws an Error if the path cannot be read or trusted.
Located locate(const std::string& path);
// The repository at a path, or an Error which says that `option` needs one.
Repository require_repository(const std::string& path, std::string_view option);

}  // namespace checkdocs
