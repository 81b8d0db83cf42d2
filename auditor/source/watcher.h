#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace checkdocs {

// Says, from a thread of its own, that something may have changed in some folders. A burst of changes is told once it
// pauses. Where the system cannot watch them, it says so every few seconds.
class Watcher {
 public:
  explicit Watcher(std::function<void()> on_change);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  // Watches these folders and no others. True if one is new: what changed in it until now was missed.
  bool cover(const std::vector<std::string>& folders);

 private:
  enum class Wake { change, silence, stop };
  Wake wait(int milliseconds) const;
  void run() const;

  std::function<void()> on_change_;
  int events_ = -1;
  std::array<int, 2> stop_pipe_{-1, -1};
  std::set<int> watches_;
  std::atomic<bool> is_blind_ = false;
  std::thread thread_;
};

// The folders of a work tree in which a change can matter: git's own, and those that `enters` admits, by their paths
// in the work tree.
std::vector<std::string> folders_to_watch(const std::string& root,
                                          const std::function<bool(const std::string&)>& enters);

}  // namespace checkdocs
