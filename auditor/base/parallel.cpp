#include "base/parallel.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace checkdocs {
namespace {

std::atomic<size_t> requested_jobs = 0;
// Each depth of nested loops has its own allowance of threads, so that the outer ones cannot leave none for the inner
// loop that they are all waiting for. Deeper loops than these get none.
std::array<std::atomic<size_t>, 4> helpers_running{};
thread_local size_t depth = 0;

size_t cores() {
  static const size_t count = std::max(1U, std::thread::hardware_concurrency());
  return count;
}

size_t jobs() { return requested_jobs != 0 ? requested_jobs.load() : cores(); }

// Threads of the outermost loop often wait for a `Lazy`. If every core is ours, a few spare ones keep them all busy.
size_t threads_for(size_t loop_depth) {
  constexpr size_t spare = 4;
  if (loop_depth >= helpers_running.size()) return 1;
  return jobs() + (loop_depth == 0 && jobs() > 1 && jobs() >= cores() ? spare : 0);
}

}  // namespace

void set_jobs(size_t jobs) { requested_jobs = jobs; }

void parallel_for(size_t count, const std::function<void(size_t)>& body) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const size_t loop_depth = depth;
  const auto work = [&] {
    depth = loop_depth + 1;
    try {
      for (size_t index = next++; index < count; index = next++) body(index);
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
    depth = loop_depth;
  };

  const size_t threads = std::min(threads_for(loop_depth), count);
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < threads && helpers_running[loop_depth] < 2 * threads_for(0)) {
    ++helpers_running[loop_depth];
    try {
      helpers.emplace_back([&] {
        work();
        --helpers_running[loop_depth];
      });
    } catch (const std::system_error&) {
      // The system has no more threads or address space to give, and the loop needs none.
      --helpers_running[loop_depth];
      break;
    }
  }
  work();
  for (auto& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace checkdocs
