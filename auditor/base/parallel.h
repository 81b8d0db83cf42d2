#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace checkdocs {

// How many threads a parallel loop uses; 0 means one a core.
void set_jobs(size_t jobs);

// Calls `body` with 0 to `count - 1`, in no set order, and rethrows the first exception. An inner loop gets threads
// too, since it usually fills a `Lazy` that the outer loop's other threads are waiting for.
void parallel_for(size_t count, const std::function<void(size_t)>& body);

// `transform` of each item, in the items' order.
template <typename Items, typename Transform>
auto parallel_map(const Items& items, const Transform& transform) {
  using Result = std::decay_t<decltype(transform(items[0]))>;
  static_assert(!std::is_same_v<Result, bool>, "threads cannot share a vector<bool>");
  std::vector<Result> results(items.size());
  parallel_for(items.size(), [&](size_t index) { results[index] = transform(items[index]); });
  return results;
}

}  // namespace checkdocs
