#include "graph/history/past_files.h"

#include <bit>

#include "base/parallel.h"
#include "base/span.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

constexpr size_t oldest_state = 5000;
constexpr size_t density = 20;  // the gap after a sample is its age divided by this

std::vector<size_t> sample_states(const Timeline& timeline) {
  const size_t last = timeline.length(oldest_state + 1) - 1;
  std::vector<size_t> states{0};
  while (states.back() < last)
    states.push_back(std::min(last, states.back() + std::max<size_t>(1, states.back() / density)));
  return states;
}

// The coarsest grid of samples that still meets a version which lived through those from `first` to `last`.
int grid_level(size_t first, size_t last) { return static_cast<int>(std::bit_width((first - 1) ^ last)); }

}  // namespace

std::vector<PastFile> sample_past_files(const Timeline& timeline) {
  const auto states = sample_states(timeline);
  std::vector<std::optional<std::vector<Change>>> steps(states.size());
  parallel_for(states.size() - 1,
               [&](size_t index) { steps[index + 1] = timeline.changes(states[index + 1], states[index]); });

  constexpr int top_level = 16;
  std::vector<PastFile> files;
  StringMap<size_t> oldest_so_far;
  std::vector<Span> lives;  // of each file, in samples
  for (size_t sample = 1; sample < states.size(); ++sample) {
    if (!steps[sample]) continue;
    for (auto& change : *steps[sample]) {
      if (const auto newer = oldest_so_far.find(change.path); newer != oldest_so_far.end()) {
        lives[newer->second].end = sample - 1;
        oldest_so_far.erase(newer);
      }
      if (change.before.empty()) continue;
      oldest_so_far.emplace(change.path, files.size());
      lives.push_back({sample, states.size() - 1});
      files.push_back(
          {std::move(change.path), std::move(change.before), states[sample], states[sample - 1], change.after.empty()});
    }
  }
  for (size_t index = 0; index < files.size(); ++index) {
    const int level = grid_level(lives[index].begin, lives[index].end);
    const int age = static_cast<int>(std::bit_width(files[index].state)) / 2;
    files[index].priority = files[index].state <= 2 ? top_level : level - age + (files[index].was_deleted ? 2 : 0);
  }
  return files;
}

}  // namespace checkdocs
