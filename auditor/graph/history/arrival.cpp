#include "graph/history/arrival.h"

#include <algorithm>
#include <optional>
#include <string>

#include "base/path.h"
#include "graph/history/past_files.h"
#include "graph/history/past_text.h"

namespace checkdocs {
namespace {

constexpr size_t oldest_state = 4096;
constexpr size_t most_moves = 4;
constexpr size_t most_sources = 16;

size_t count_in(const std::string& id, std::string_view word, const Timeline& timeline) {
  const auto past = past_text(timeline, id);
  const auto text = past ? past->view() : std::string_view();
  size_t count = 0;
  for (size_t at = find_word(text, word); at != npos; at = find_word(text, word, at + 1)) ++count;
  return count;
}

// From a state that has the word at a path.
Arrival arrival_at(const std::string& path, std::string_view word, size_t state, const Timeline& timeline) {
  const auto lacks_it = [&](size_t at) { return count_in(timeline.id_at(at, path).value_or(""), word, timeline) == 0; };
  for (size_t stride = 8;; stride *= 4) {
    const size_t older = timeline.length(std::min(state + stride, oldest_state) + 1) - 1;
    if (older <= state) return {state};
    if (lacks_it(older)) return {bisect_removal(state, older, lacks_it), true};
    state = older;
  }
}

// The file of the same kind that lost the word in the commit that made a state.
std::optional<std::string> moved_from(const File& file, std::string_view word, size_t state, const Timeline& timeline) {
  auto changes = timeline.changes(state + 1, state).value_or(std::vector<Change>());
  std::erase_if(changes, [&](const Change& change) {
    const Language language = language_of_path(change.path);
    return change.before.empty() || (is_doc(language) ? !is_doc(file.language()) : language != file.language());
  });
  std::ranges::stable_sort(changes, {}, [&](const Change& change) {
    return std::pair(stem_of(change.path) != stem_of(file.path()), !change.after.empty());
  });
  changes.resize(std::min(changes.size(), most_sources));
  for (const Change& change : changes) {
    const size_t before = count_in(change.before, word, timeline);
    if (before > 0 && before > count_in(change.after, word, timeline)) return change.path;
  }
  return std::nullopt;
}

struct Arrivals {
  LazyMap<Arrival> by_path_and_word;
};

}  // namespace

Arrival arrival_of(std::string_view word, const File& file, const Timeline& timeline) {
  Arrival arrival = arrival_at(file.path(), word, 0, timeline);
  for (size_t moves = 0; arrival.is_exact; ++moves) {
    const auto source = moved_from(file, word, arrival.state, timeline);
    if (!source) break;
    if (moves == most_moves) return {arrival.state};
    arrival = arrival_at(*source, word, arrival.state + 1, timeline);
  }
  return arrival;
}

Arrival arrival_in(const File& file, std::string_view word, const Codebase& code) {
  const std::string key = std::string(file.path()).append("\n").append(word);
  return code.memory<Arrivals>().by_path_and_word.get(key,
                                                      [&] { return arrival_of(word, file, *code.source().timeline); });
}

}  // namespace checkdocs
