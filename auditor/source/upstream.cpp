#include "source/upstream.h"

#include <algorithm>

#include "base/error.h"
#include "source/ancestry.h"
#include "source/commits.h"
#include "source/git_command.h"
#include "source/merge.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

// https://host/owner/name.git, git@host:owner/name and /folder/owner/name all do.
bool points_at(const Remote& remote, const std::string& repository) {
  const std::string url = lower(without_suffix(trim_right(remote.url, "/"), ".git"));
  return !repository.empty() && (url.ends_with("/" + lower(repository)) || url.ends_with(":" + lower(repository)));
}

Remote choose_remote(const Repository& repository, const UpstreamRequest& request) {
  const auto remotes = repository.remotes();
  const auto rank = [&](const Remote& remote) {
    if (!request.remote.empty()) return remote.name == request.remote ? 1 : 0;
    return (points_at(remote, request.canonical) ? 4 : 0) + (remote.name == "upstream" ? 2 : 0) +
           (remote.name == "origin" ? 1 : 0);
  };
  if (const auto best = std::ranges::max_element(remotes, {}, rank); best != remotes.end() && rank(*best) > 0) {
    return *best;
  }
  std::vector<std::string> names;
  names.reserve(remotes.size());
  for (const auto& remote : remotes) names.push_back(remote.name);
  throw Error(
      "--upstream: there is no remote {}; {}",
      request.remote.empty() ? "called `upstream` or `origin`" : "`" + without_credentials(request.remote) + "`",
      names.empty() ? "add one with `git remote add upstream URL`"
                    : "give --upstream=REMOTE with one of " + join(names, ", "));
}

// Each option overrides a setting with which a fetch would change more than the remote's tracking refs.
void fetch(const Repository& repository, const Remote& remote) {
  const auto outcome = run_git(repository.folder(),
                               {"fetch", "--quiet", "--prune", "--no-prune-tags", "--no-tags", "--no-write-fetch-head",
                                "--no-auto-maintenance", "--no-write-commit-graph", "--no-recurse-submodules",
                                "--refmap=", "--", remote.name, "+refs/heads/*:refs/remotes/" + remote.name + "/*"});
  if (outcome.ok) return;
  throw Error("--upstream: cannot fetch `{}` from {}: {}", remote.name, remote.url,
              join(split_words(outcome.error), " "));
}

std::string default_branch_of(const Repository& repository, const Remote& remote) {
  const auto listing = run_git(repository.folder(), {"ls-remote", "--symref", "--", remote.name, "HEAD"});
  if (listing.out.starts_with("ref: refs/heads/")) return std::string(before(after(listing.out, "refs/heads/"), "\t"));
  return repository.find_commit("refs/remotes/" + remote.name + "/master") ? "master" : "main";
}

void list_landed(const Fork& fork, Upstream& upstream) {
  upstream.merge_base = fork.merge_base.value_or("");
  for (const auto& commit : fork.only_theirs) upstream.landed.push_back({commit.id, commit.date, commit.subject});
}

void merge_local_work(const Repository& repository, const SourceRequest& request, Fetched& fetched) {
  Upstream& upstream = fetched.upstream;
  const std::string head = repository.require_commit(request.revision.empty() ? "HEAD" : request.revision);
  const Fork fork = find_fork(*repository.objects(), {head}, upstream.revision);
  list_landed(fork, upstream);
  const auto base = require_merge_base(repository, fork, upstream.remote + "/" + upstream.branch);
  const Source local = open_source(request);
  const Merge merge = merge_snapshots(*read_commit(repository, base).snapshot, local.snapshot, fetched.tip.snapshot);
  fetched.merged = with_snapshot(fetched.tip, merge.snapshot);
  fetched.merged.gaps = local.gaps;
  upstream.conflicts = merge.conflicts;
  for (const auto& path : merge.conflicts) {
    fetched.merged.gaps.push_back({path, "local changes conflict with upstream's, so upstream's side was read"});
  }
}

}  // namespace

Fetched fetch_upstream(const SourceRequest& local, const UpstreamRequest& request) {
  const Remote remote = choose_remote(require_repository(local.repo, "--upstream"), request);
  fetch(require_repository(local.repo, "--upstream"), remote);
  // Opened afresh, so that it sees what the fetch wrote.
  const Repository repository = require_repository(local.repo, "--upstream");
  const auto branch = request.default_branch.empty() ? default_branch_of(repository, remote) : request.default_branch;
  const auto tip = repository.find_commit(fmt::format("refs/remotes/{}/{}", remote.name, branch));
  if (!tip) throw Error("--upstream: `{}` has no branch `{}`; set `default-branch` in the config", remote.name, branch);

  Fetched fetched{.upstream = {remote.name, remote.url, branch, *tip}, .tip = read_commit(repository, *tip)};
  fetched.tip.branch = fetched.tip.default_branch = branch;
  if (without_prefix(local.revision, "refs/remotes/").starts_with(remote.name + "/")) {
    fetched.merged = open_source(local);
    const auto head = repository.find_commit("HEAD");
    if (head) list_landed(find_fork(*repository.objects(), {*head}, *tip), fetched.upstream);
  } else {
    merge_local_work(repository, local, fetched);
  }
  if (request.remote.empty() && !request.canonical.empty() && !points_at(remote, request.canonical)) {
    fetched.merged.gaps.push_back(
        {"upstream",
         fmt::format("no remote points at {}, so `{}` stood in; add one that does", request.canonical, remote.name)});
  }
  return fetched;
}

}  // namespace checkdocs
