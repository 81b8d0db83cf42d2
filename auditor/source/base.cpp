#include "source/base.h"

#include "base/error.h"
#include "source/ancestry.h"
#include "source/commits.h"

namespace checkdocs {
namespace {

// The command that gives a clone the ref that it lacks.
std::string fetch_command(const Repository& repository, const std::string& ref) {
  const std::string fetch = repository.is_shallow() ? "git fetch --unshallow" : "git fetch";
  if (ref.find_first_of("~^") != npos) return repository.is_shallow() ? "git fetch --deepen=50" : "";
  const auto remotes = repository.remotes();
  for (const auto& remote : remotes) {
    if (!ref.starts_with(remote.name + "/")) continue;
    return fmt::format("{} {} {}:refs/remotes/{}", fetch, remote.name, ref.substr(remote.name.size() + 1), ref);
  }
  return remotes.empty() ? "" : fmt::format("{} origin {}", fetch, to_oid(ref) ? ref : ref + ":" + ref);
}

std::string require_ref(const Repository& repository, const std::string& ref) {
  if (auto commit = repository.find_commit(ref)) return std::move(*commit);
  if (repository.find_commit("origin/" + ref))
    throw Error("--base: cannot find `{0}`; did you mean `origin/{0}`?", ref);
  // The usual names of a default branch are often typed for each other.
  const std::string branch = repository.default_branch();
  const auto is_usual = [](std::string_view name) { return is_one_of(name, {"main", "master"}); };
  if (is_usual(without_prefix(ref, "origin/")) && is_usual(branch) && repository.find_commit("origin/" + branch)) {
    throw Error("--base: cannot find `{}`; this repository's default branch is `origin/{}`", ref, branch);
  }
  const std::string command = fetch_command(repository, ref);
  throw Error("--base: cannot find `{}`; {}", ref, command.empty() ? "check its spelling" : "run `" + command + "`");
}

}  // namespace

Source open_base(const SourceRequest& request, const std::string& ref, const std::string& merged_onto) {
  const Repository repository = require_repository(request.repo, "--base");
  const std::string revision = request.revision.empty() ? "HEAD" : request.revision;
  // A hook compares with HEAD even before the first commit.
  if (ref == "HEAD" && revision == "HEAD" && !repository.find_commit(ref)) return read_nothing(repository);

  std::vector<std::string> ours{repository.require_commit(revision)};
  if (!merged_onto.empty()) ours.push_back(merged_onto);
  const Fork fork = find_fork(*repository.objects(), ours, require_ref(repository, ref));
  return read_commit(repository, require_merge_base(repository, fork, ref));
}

}  // namespace checkdocs
