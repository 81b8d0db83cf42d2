#include "source/source.h"

#include <algorithm>

#include "base/error.h"
#include "source/commits.h"
#include "source/disk.h"
#include "source/index.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

Source open_folder(const Located& location) {
  Source source{.root = location.folder, .gaps = {{"history", location.why_no_history}}};
  source.snapshot = read_folder(location.folder, source.gaps);
  source.timeline = single_state(source.snapshot);
  return source;
}

Source open_head(const Repository& repository) {
  if (const auto head = repository.find_commit("HEAD")) return read_commit(repository, *head);
  if (repository.work_tree().empty() && repository.has_refs()) {
    throw Error("HEAD of {} names no commit; choose one with --rev", repository.folder());
  }
  Source source = read_nothing(repository);
  source.gaps.push_back({"history", "the branch has no commits"});
  return source;
}

std::shared_ptr<const Snapshot> read_staged(const Repository& repository, std::vector<Gap>& gaps) {
  std::vector<Entry> entries;
  for (auto& staged : read_index(repository)) {
    if (staged.is_conflicted) gaps.push_back({staged.entry.path, "it has a merge conflict, so only our side was read"});
    if (!staged.is_intent) entries.push_back(std::move(staged.entry));
  }
  return stored_snapshot(repository.objects(), std::move(entries));
}

Source open_repository(const Repository& repository, const SourceRequest& request) {
  if (!request.revision.empty()) return read_commit(repository, repository.require_commit(request.revision));
  const bool is_bare = repository.work_tree().empty();
  if (is_bare && request.staged) throw Error("--staged needs an index, and {} is bare; use --rev", repository.folder());
  Source head = open_head(repository);
  if (is_bare) return head;
  auto snapshot = request.staged ? read_staged(repository, head.gaps) : read_work_tree(repository, head.gaps);
  return with_snapshot(std::move(head), std::move(snapshot));
}

}  // namespace

Source open_source(const SourceRequest& request) {
  if (request.staged && !request.revision.empty()) throw Error("--staged and --rev each choose what to read; give one");
  const bool needs_git = request.staged || !request.revision.empty();
  const Located location = needs_git ? Located{require_repository(request.repo, request.staged ? "--staged" : "--rev")}
                                     : locate(request.repo);
  Source source = location.repository ? open_repository(*location.repository, request) : open_folder(location);
  if (location.repository) {
    source.branch = location.repository->branch_of(request.revision.empty() ? "HEAD" : request.revision);
  }
  // Folders are listed in no set order.
  std::ranges::stable_sort(source.gaps, {}, &Gap::what);
  for (const auto& entry : source.snapshot->entries()) {
    if (entry.kind != Entry::Kind::submodule || entry.id == unreadable_folder_id) continue;
    source.gaps.push_back({entry.path, "it is another repository; audit it by itself"});
  }
  return source;
}

}  // namespace checkdocs
