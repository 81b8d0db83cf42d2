#include "source/diff.h"

#include <git2/sys/hashsig.h>

#include <algorithm>
#include <tuple>

#include "base/parallel.h"
#include "base/path.h"
#include "base/strings.h"
#include "source/libgit.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

constexpr int least_similarity = 50;                   // percent, as in git
constexpr size_t most_compared_pairs = 1000UL * 1000;  // likewise; beyond it only unedited files count as renamed

auto compare(const char* path, std::string_view before, std::string_view after, uint32_t flags, uint32_t context) {
  start_libgit();
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = flags;
  options.context_lines = context;
  options.id_abbrev = GIT_OID_HEXSZ;
  // A null buffer would mean that there is no file.
  const auto bytes = [](std::string_view text) { return text.empty() ? "" : text.data(); };
  return acquire<git_patch_free>(git_patch_from_buffers, bytes(before), before.size(), path, bytes(after), after.size(),
                                 path, &options);
}

using Signature = GitHandle<git_hashsig, git_hashsig_free>;

std::vector<Signature> signatures(const Snapshot& snapshot, const std::vector<const Entry*>& entries) {
  return parallel_map(entries, [&](const Entry* entry) {
    const auto bytes = snapshot.read(*entry).value_or("");
    const auto options =
        static_cast<git_hashsig_option_t>(GIT_HASHSIG_SMART_WHITESPACE | GIT_HASHSIG_ALLOW_SMALL_FILES);
    return bytes.empty() ? Signature()
                         : acquire<git_hashsig_free>(git_hashsig_create, bytes.data(), bytes.size(), options);
  });
}

// Pairs files that are gone with files that were added, each at most once.
class Renames {
 public:
  Renames(const Snapshot& before, const Snapshot& after) {
    for (const auto& change : compare_snapshots(before, after)) {
      if (change.after.empty()) gone_.push_back(find_entry(before, change.path));
      if (change.before.empty()) added_.push_back(find_entry(after, change.path));
    }
    // Empty `__init__.py` files are all alike, so those that keep their name go first.
    pair_equal([](const Entry& entry) { return entry.id + std::string(name_of(entry.path)); });
    pair_equal([](const Entry& entry) { return entry.id; });
    const size_t pairs = gone_.size() * added_.size();
    if (pairs != 0 && pairs <= most_compared_pairs) pair_similar(signatures(before, gone_), signatures(after, added_));
  }

  std::map<std::string, std::string> take() { return std::move(found_); }

 private:
  void pair(const Entry*& from, const Entry*& to) {
    if (!from || !to) return;
    found_.emplace(from->path, to->path);
    from = to = nullptr;
  }

  void pair_equal(std::string (*key)(const Entry&)) {
    std::multimap<std::string, const Entry**> candidates;
    for (auto& entry : added_) candidates.emplace(key(*entry), &entry);
    for (auto& entry : gone_) {
      const auto [first, last] = candidates.equal_range(key(*entry));
      if (first == last) continue;
      pair(entry, *first->second);
      candidates.erase(first);
    }
    std::erase(gone_, nullptr);
    std::erase(added_, nullptr);
  }

  void pair_similar(const std::vector<Signature>& old, const std::vector<Signature>& now) {
    std::vector<std::tuple<int, size_t, size_t>> ranked;
    for (size_t from = 0; from < old.size(); ++from) {
      for (size_t to = 0; old[from] && to < now.size(); ++to) {
        const int similarity = now[to] ? git_hashsig_compare(old[from].get(), now[to].get()) : 0;
        if (similarity >= least_similarity) ranked.emplace_back(-similarity, from, to);
      }
    }
    std::ranges::sort(ranked);
    for (const auto& [rank, from, to] : ranked) pair(gone_[from], added_[to]);
  }

  std::vector<const Entry*> gone_;
  std::vector<const Entry*> added_;
  std::map<std::string, std::string> found_;
};

}  // namespace

std::vector<Hunk> diff_lines(std::string_view before, std::string_view after) {
  const auto patch = compare(nullptr, before, after, GIT_DIFF_FORCE_TEXT, 0);
  const auto lines = [](int first, int count) {
    return Hunk::Lines{static_cast<size_t>(first), static_cast<size_t>(count)};
  };
  std::vector<Hunk> hunks;
  for (size_t index = 0; patch && index < git_patch_num_hunks(patch.get()); ++index) {
    const git_diff_hunk* hunk = nullptr;
    if (git_patch_get_hunk(&hunk, nullptr, patch.get(), index) != 0) break;
    hunks.push_back({lines(hunk->old_start, hunk->old_lines), lines(hunk->new_start, hunk->new_lines)});
  }
  return hunks;
}

std::string diff_as_patch(const std::string& path, std::string_view before, std::string_view after) {
  // To git, UTF-16 is binary.
  const auto flags = contains(before, '\0') ? GIT_DIFF_SHOW_BINARY | GIT_DIFF_FORCE_BINARY : GIT_DIFF_FORCE_TEXT;
  const auto patch = compare(path.c_str(), before, after, flags, 3);
  git_buf buffer{};
  if (!patch || git_patch_to_buf(&buffer, patch.get()) != 0) return {};
  std::string text(buffer.ptr, buffer.size);
  git_buf_dispose(&buffer);
  return text;
}

std::optional<std::string> merge_texts(std::string_view base, std::string_view ours, std::string_view theirs) {
  start_libgit();
  const auto input = [](std::string_view text) {
    return git_merge_file_input{.version = GIT_MERGE_FILE_INPUT_VERSION, .ptr = text.data(), .size = text.size()};
  };
  const git_merge_file_input ancestor = input(base);
  const git_merge_file_input left = input(ours);
  const git_merge_file_input right = input(theirs);
  git_merge_file_result result{};
  std::optional<std::string> merged;
  if (git_merge_file(&result, &ancestor, &left, &right, nullptr) == 0 && result.automergeable != 0) {
    merged.emplace(std::string_view(result.ptr, result.len));
  }
  git_merge_file_result_free(&result);
  return merged;
}

std::map<std::string, std::string> find_renames(const Snapshot& before, const Snapshot& after) {
  return Renames(before, after).take();
}

}  // namespace checkdocs
