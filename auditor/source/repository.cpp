#include "source/repository.h"

#include <git2/sys/repository.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/path.h"
#include "base/regex.h"
#include "source/git_command.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

std::string without_slash(std::string_view folder) {
  return std::string(folder.size() > 1 ? without_suffix(folder, "/") : folder);
}

// The settings whose names match a regular expression, as name and value.
std::vector<std::pair<std::string, std::string>> settings(git_repository* repository, const char* pattern) {
  std::vector<std::pair<std::string, std::string>> found;
  const auto config = acquire<git_config_free>(git_repository_config, repository);
  if (!config) return found;
  // libgit2 1.5's own filter leaks 20 KB for each key that it rejects.
  const Regex wanted(pattern);
  const auto all = acquire<git_config_iterator_free>(git_config_iterator_new, config.get());
  for (git_config_entry* entry = nullptr; all && git_config_next(&entry, all.get()) == 0;) {
    if (wanted.is_in(entry->name)) found.emplace_back(entry->name, entry->value ? entry->value : "");
  }
  return found;
}

// libgit2 takes the parent of a bare repository that has no config file for its work tree.
std::string work_tree_of(git_repository* repository) {
  const char* folder = git_repository_workdir(repository);
  if (!folder) return {};
  std::error_code ignored;
  const auto link = fs::path(folder) / ".git";
  const bool real = fs::is_regular_file(link, ignored) ||
                    fs::equivalent(link, git_repository_path(repository), ignored) ||
                    !settings(repository, R"(^core\.worktree$)").empty();
  return real ? without_slash(folder) : "";
}

// Whether a revision is a ref whose object is missing or damaged. libgit2's own reading of such a revision leaks.
bool names_lost_object(git_repository* repository, const std::string& revision) {
  const auto ref = acquire<git_reference_free>(git_reference_dwim, repository, revision.c_str());
  const git_oid* id = ref ? git_reference_target(ref.get()) : nullptr;
  return id && !acquire<git_object_free>(git_object_lookup, repository, id, GIT_OBJECT_ANY);
}

bool is_foreign(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && status.st_uid != geteuid();
}

// Another user's repository can run programs through its config when git is run in it. Git knows which are trusted.
void check_owner(const Repository& repository) {
  if (!is_foreign(repository.folder()) && !is_foreign(repository.git_folder())) return;
  if (run_git(repository.folder(), {"rev-parse", "--git-dir"}).ok) return;
  throw Error("{0} belongs to another user; if you trust it, run `git config --global --add safe.directory {0}`",
              repository.folder());
}

// The nearest folder, from this one upwards, that has a `.git`.
std::string enclosing_work_tree(const fs::path& start) {
  std::error_code ignored;
  for (auto folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", ignored)) return folder;
  }
  return {};
}

Located without_repository(const std::string& folder, bool searched) {
  if (const auto around = enclosing_work_tree(folder); !searched && !around.empty() && around != folder) {
    return {.folder = folder, .why_no_history = "this is a folder inside a git repository, not the repository's root"};
  }
  return {.folder = folder, .why_no_history = "this folder is not a git repository"};
}

}  // namespace

Repository::Repository(GitHandle<git_repository, git_repository_free> handle)
    : handle_(std::move(handle)),
      git_folder_(without_slash(git_repository_path(handle_.get()))),
      work_tree_(work_tree_of(handle_.get())),
      objects_(std::make_shared<Objects>(without_slash(git_repository_commondir(handle_.get())) + "/objects")) {
  if (const auto database = objects_->open()) git_repository_set_odb(handle_.get(), database.get());
}

bool Repository::is_shallow() const {
  std::error_code failure;
  return fs::file_size(fs::path(git_repository_commondir(handle())) / "shallow", failure) > 0 && !failure;
}

bool Repository::is_partial() const {
  return !settings(handle(), R"(^(extensions\.partialclone|remote\..*\.promisor)$)").empty();
}

bool Repository::has_refs() const {
  const auto refs = acquire<git_reference_iterator_free>(git_reference_iterator_new, handle());
  const char* name = nullptr;
  return refs && git_reference_next_name(&name, refs.get()) == 0;
}

std::vector<Remote> Repository::remotes() const {
  std::vector<Remote> found;
  for (const auto& [key, url] : settings(handle(), R"(^remote\..*\.url$)")) {
    found.push_back({std::string(before_last(after(key, "."), ".")), without_credentials(url)});
  }
  std::ranges::stable_sort(found, {}, &Remote::name);
  return found;
}

std::optional<std::string> Repository::find_commit(const std::string& revision) const {
  if (names_lost_object(handle(), revision)) return std::nullopt;
  if (const auto object = acquire<git_object_free>(git_revparse_single, handle(), revision.c_str())) {
    const auto commit = acquire<git_object_free>(git_object_peel, object.get(), GIT_OBJECT_COMMIT);
    return commit ? std::optional(to_hex(*git_object_id(commit.get()))) : std::nullopt;
  }
  // Newer libgit2 hides the parents of a shallow clone's oldest commit, even those that have since been fetched.
  static const Regex first_parent(R"(([^~^]+)[~^]1?)");
  const auto match = first_parent.match(revision);
  const auto child = match ? find_commit(std::string(match[1])) : std::nullopt;
  const auto commit = child ? objects_->commit(*child) : std::nullopt;
  if (!commit || commit->parents.empty() || !objects_->commit(commit->parents[0])) return std::nullopt;
  return commit->parents[0];
}

std::string Repository::require_commit(const std::string& revision) const {
  if (auto commit = find_commit(revision)) return std::move(*commit);
  if (names_lost_object(handle(), revision)) {
    throw Error("the commit of `{}` in {} is missing or damaged; run `git fsck`", revision, folder());
  }
  throw Error("cannot find the revision `{}` in {}; {}", revision, folder(),
              is_shallow() ? "the clone is shallow, so fetch it first, or run `git fetch --unshallow`"
                           : "check its spelling, or fetch it first");
}

std::string Repository::target_of(const std::string& ref) const {
  const auto found = acquire<git_reference_free>(git_reference_lookup, handle(), ref.c_str());
  const char* target = found ? git_reference_symbolic_target(found.get()) : nullptr;
  return target ? target : "";
}

std::string Repository::branch_of(const std::string& revision) const {
  const auto ref = acquire<git_reference_free>(git_reference_dwim, handle(), revision.c_str());
  std::string name = ref ? git_reference_name(ref.get()) : "";
  if (!ref && (revision == "HEAD" || find_commit(revision) == find_commit("HEAD"))) name = target_of("HEAD");
  if (name.starts_with("refs/remotes/")) return std::string(after(after(name, "refs/remotes/"), "/"));
  return name.starts_with("refs/heads/") ? std::string(after(name, "refs/heads/")) : "";
}

std::string Repository::default_branch() const {
  for (const std::string remote : {"refs/remotes/upstream/", "refs/remotes/origin/"}) {
    const auto target = target_of(remote + "HEAD");
    if (target.starts_with(remote)) return target.substr(remote.size());
  }
  if (work_tree_.empty()) return branch_of("HEAD");
  for (const char* branch : {"main", "master"}) {
    for (const std::string place : {"refs/remotes/origin/", "refs/heads/"}) {
      if (find_commit(place + branch)) return branch;
    }
  }
  return {};
}

Located locate(const std::string& path) {
  start_libgit();
  std::error_code failure;
  const std::string folder = fs::canonical(path.empty() ? "." : path, failure);
  if (failure) throw Error("cannot read the repository {}: {}", path.empty() ? "." : path, failure.message());
  if (!fs::is_directory(folder, failure)) throw Error("{} is not a folder; give --repo a repository's root", path);

  git_repository* handle = nullptr;
  const unsigned flags = path.empty() ? 0 : GIT_REPOSITORY_OPEN_NO_SEARCH;
  const int status = git_repository_open_ext(&handle, folder.c_str(), flags, nullptr);
  if (status == 0) {
    Repository repository{GitHandle<git_repository, git_repository_free>(handle)};
    check_owner(repository);
    return {.repository = std::move(repository)};
  }
  if (status == GIT_ENOTFOUND) return without_repository(folder, path.empty());

  const std::string reason = libgit_error();
  const bool is_sha256 = contains(reason, "objectformat") || contains(reason, "object format");
  if (!is_sha256 && !contains(reason, "extension")) throw Error("cannot open the repository {}: {}", folder, reason);
  const std::string why = is_sha256                        ? "SHA-256 repositories are not supported"
                          : contains(reason, "refstorage") ? "reftable repositories are not supported"
                                                           : "the repository's format is not supported: " + reason;
  const std::string work_tree = enclosing_work_tree(folder);
  if (work_tree.empty() || (!path.empty() && work_tree != folder)) {
    throw Error("cannot open {}: {}; audit a checkout of it instead", folder, why);
  }
  return {.folder = work_tree, .why_no_history = why};
}

Repository require_repository(const std::string& path, std::string_view option) {
  Located location = locate(path);
  if (!location.repository) {
    throw Error("{} needs git history, which {} lacks: {}", option, location.folder, location.why_no_history);
  }
  return std::move(*location.repository);
}

}  // namespace checkdocs
