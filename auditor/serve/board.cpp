#include "serve/board.h"

#include <utility>

namespace checkdocs::serve {

void Board::post(std::shared_ptr<const Edition> edition) {
  const std::lock_guard lock(mutex_);
  // The old edition is freed with the argument, once readers are let in again.
  newest_.edition.swap(edition);
  ++newest_.number;
  news_.notify_all();
}

Board::Posting Board::newest() const {
  const std::lock_guard lock(mutex_);
  return newest_;
}

size_t Board::await_other_than(size_t seen, std::chrono::milliseconds patience) const {
  std::unique_lock lock(mutex_);
  news_.wait_for(lock, patience, [&] { return newest_.number != seen || is_closed_; });
  return newest_.number;
}

void Board::note_change() {
  const std::lock_guard lock(mutex_);
  has_change_ = true;
  news_.notify_all();
}

bool Board::await_change() {
  std::unique_lock lock(mutex_);
  news_.wait(lock, [&] { return has_change_ || is_closed_; });
  return std::exchange(has_change_, false) && !is_closed_;
}

void Board::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  news_.notify_all();
}

bool Board::is_closed() const {
  const std::lock_guard lock(mutex_);
  return is_closed_;
}

}  // namespace checkdocs::serve
