#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>

#include "serve/edition.h"

namespace checkdocs::serve {

// Where the daemon's threads meet: the newest edition, whether the disk has changed since, and whether it is closing.
class Board {
 public:
  struct Posting {
    std::shared_ptr<const Edition> edition;
    size_t number = 0;
  };

  void post(std::shared_ptr<const Edition> edition);
  Posting newest() const;
  // The newest number, as soon as it is not `seen`, the time is up or the board closes.
  size_t await_other_than(size_t seen, std::chrono::milliseconds patience) const;

  void note_change();
  // Waits for a change and takes it. False once the board is closed.
  bool await_change();

  void close();
  bool is_closed() const;

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable news_;
  Posting newest_;
  bool has_change_ = false;
  bool is_closed_ = false;
};

}  // namespace checkdocs::serve
