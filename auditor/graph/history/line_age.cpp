#include "graph/history/line_age.h"

#include "graph/history/past_files.h"
#include "graph/history/past_text.h"

namespace checkdocs {
namespace {

constexpr size_t oldest_state = 5000;
constexpr size_t most_versions = 64;

// The oldest state, from `state` back, that has the same version of the file.
size_t first_state_with(const Timeline& timeline, const std::string& path, size_t state, size_t last) {
  const auto id = timeline.id_at(state, path);
  const auto differs = [&](size_t at) { return timeline.id_at(at, path) != id; };
  for (size_t stride = 1; state < last; stride *= 2) {
    const size_t next = std::min(last, state + stride);
    if (differs(next)) return bisect_removal(state, next, differs);
    state = next;
  }
  return last;
}

}  // namespace

std::vector<std::optional<size_t>> line_ages(const Timeline& timeline, const File& file) {
  const auto lines = split_lines(file.text().view());
  std::vector<std::optional<size_t>> ages(lines.size());
  const size_t last = timeline.length(oldest_state + 1) - 1;
  const bool sees_the_start = last < oldest_state && timeline.reach() == Timeline::Reach::complete;
  size_t state = 0;
  for (size_t version = 0; version < most_versions && holds(ages, std::nullopt); ++version) {
    state = first_state_with(timeline, file.path(), state, last);
    if (state == last && !sees_the_start) break;
    const auto id = state == last ? "" : timeline.id_at(state + 1, file.path());
    // Before the file was added, it had none of its lines.
    const auto older = id == "" ? Text() : past_text(timeline, id.value_or(""));
    if (!older) break;
    const auto older_lines = split_lines(older->view());
    const std::unordered_set<std::string_view> known(older_lines.begin(), older_lines.end());
    for (size_t index = 0; index < lines.size(); ++index) {
      if (!ages[index] && !known.contains(lines[index])) ages[index] = state;
    }
    ++state;
  }
  return ages;
}

}  // namespace checkdocs
