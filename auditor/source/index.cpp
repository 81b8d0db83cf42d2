#include "source/index.h"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/path.h"
#include "source/git_command.h"
#include "source/trees.h"

namespace checkdocs {
namespace {

// `git commit --all` gives its hooks a temporary index.
std::string index_path(const Repository& repository) {
  if (const char* chosen = std::getenv("GIT_INDEX_FILE")) {
    std::error_code ignored;
    std::string path = std::filesystem::weakly_canonical(chosen, ignored);
    if (is_within(path, repository.git_folder())) return path;
  }
  return repository.git_folder() + "/index";
}

// A conflict's stages come in order: the base, ours, theirs.
void add_stage(std::vector<IndexEntry>& entries, IndexEntry added, int stage) {
  constexpr int ours = 2;
  added.is_conflicted = stage != 0;
  if (entries.empty() || entries.back().entry.path != added.entry.path) {
    entries.push_back(std::move(added));
  } else if (stage == ours) {
    entries.back() = std::move(added);
  }
}

std::vector<IndexEntry> entries_of(git_index* index, time_t written) {
  std::vector<IndexEntry> entries;
  for (size_t position = 0; position < git_index_entrycount(index); ++position) {
    const git_index_entry& read = *git_index_get_byindex(index, position);
    IndexEntry added{.entry = {read.path, kind_of_mode(read.mode), to_hex(read.id)},
                     .is_sparse = (read.flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0,
                     .is_intent = (read.flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD) != 0};
    // A file as new as the index may have changed again within one tick of the clock.
    if (read.mtime.seconds < written && read.file_size != 0) {
      added.stamp = {read.file_size, static_cast<uint32_t>(read.mtime.seconds), read.mtime.nanoseconds,
                     static_cast<uint32_t>(read.ctime.seconds)};
    }
    add_stage(entries, std::move(added), git_index_entry_stage(&read));
  }
  return entries;
}

// libgit2 reads neither sparse nor split indexes.
std::vector<IndexEntry> entries_from_git(const Repository& repository, const std::string& path) {
  const auto listing = run_git(repository.folder(), {"ls-files", "--stage", "-t", "-z"},
                               {"GIT_INDEX_FILE=" + path, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none"});
  if (!listing.ok) throw Error("cannot read the index {}: {}; --rev HEAD does not need it", path, listing.error);
  std::vector<IndexEntry> entries;
  for (const auto line : split(listing.out, std::string_view("\0", 1))) {
    const auto fields = split_words(before(line, "\t"));  // tag, mode, id, stage
    if (fields.size() != 4) continue;
    const auto kind = kind_of_mode(std::strtoul(fields[1].data(), nullptr, 8));
    Entry entry{std::string(after(line, "\t")), kind, std::string(fields[2])};
    add_stage(entries, {.entry = std::move(entry), .is_sparse = fields[0] == "S"}, fields[3][0] - '0');
  }
  return entries;
}

}  // namespace

std::vector<IndexEntry> read_index(const Repository& repository) {
  const std::string path = index_path(repository);
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  const auto index = acquire<git_index_free>(git_index_open, path.c_str());
  return index ? entries_of(index.get(), status.st_mtime) : entries_from_git(repository, path);
}

}  // namespace checkdocs
