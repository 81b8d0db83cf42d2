#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

namespace checkdocs {
namespace {

std::atomic<size_t> requested_jobs = 0;
std::atomic<size_t> helpers_running = 0;

size_t jobs() {
  static const size_t cores = std::max(1U, std::thread::hardware_concurrency());
  return requested_jobs != 0 ? requested_jobs.load() : cores;
}

}  // namespace

void set_jobs(size_t jobs) { requested_jobs = jobs; }

void parallel_for(size_t count, const std::function<void(size_t)>& body) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) body(index);
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };

  // Nested loops must not multiply threads without bound.
  const size_t most_helpers = 3 * (jobs() - 1);
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < std::min(jobs(), count) && helpers_running < most_helpers) {
    ++helpers_running;
    helpers.emplace_back([&] {
      work();
      --helpers_running;
    });
  }
  work();
  for (auto& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace checkdocs
