#include "engine/live_source.h"

#include <filesystem>

#include "base/error.h"
#include "source/remembering.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

std::optional<Source> commit_under(const Source& disk, const SourceRequest& request) {
  if (disk.timeline->reach() == Timeline::Reach::none) return std::nullopt;
  return disk.revision ? disk : open_source({.repo = request.repo, .revision = "HEAD"});
}

}  // namespace

bool LiveSource::rescan() {
  Source disk = open_source(request_);
  auto commit = commit_under(disk, request_);
  disk_ = std::move(disk);
  const bool is_same = commit && commit_ && commit->revision == commit_->revision &&
                       commit->timeline->reach() == commit_->timeline->reach();
  if (is_same || (!commit && !commit_)) return false;
  if (commit) commit->timeline = remembering(commit->timeline);
  commit_ = std::move(commit);
  return true;
}

bool LiveSource::would_be_listed(const std::string& path, const Files& recent) const {
  if (const Entry* entry = find_entry(*disk_.snapshot, path)) return entry->kind == Entry::Kind::file;
  // A file that is on disk and was not listed is ignored, perhaps by rules outside the repository.
  std::error_code ignored;
  return !std::filesystem::exists(disk_.root + "/" + path, ignored) && !contains("/" + path, "/.git/") &&
         !recent.is_ignored(path) && !recent.is_out_of_sight(path);
}

Source LiveSource::with(const Buffers& buffers, const Files& recent) const {
  Buffers listed;
  for (const auto& buffer : buffers) {
    if (would_be_listed(buffer.first, recent)) listed.insert(buffer);
  }
  auto snapshot = listed.empty() ? disk_.snapshot : with_buffers(disk_, listed).snapshot;
  Source source = disk_;
  if (commit_) {
    source.snapshot = commit_->snapshot;
    source.timeline = commit_->timeline;
    source.revision = commit_->revision;
    return with_snapshot(std::move(source), std::move(snapshot));
  }
  source.snapshot = snapshot;
  source.timeline = single_state(std::move(snapshot));
  return source;
}

}  // namespace checkdocs
