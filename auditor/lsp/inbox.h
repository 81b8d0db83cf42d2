#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "base/strings.h"
#include "lsp/message.h"

namespace checkdocs::lsp {

// The messages that wait for the server. Others fill it while the server works, so that it can see that its work has
// been overtaken or cancelled.
class Inbox {
 public:
  // Until `exit` or the end of the input, which counts as one.
  void fill_from(int descriptor);
  void push(Message message);

  // With no patience given, it waits for ever.
  std::optional<Message> pop(std::optional<std::chrono::milliseconds> patience);
  // Whether a waiting message makes the present audit useless.
  bool has_edit() const;

  bool is_cancelled(const Json& id) const;
  void mark_answered(const Json& id);

 private:
  mutable std::mutex mutex_;
  std::condition_variable filled_;
  std::deque<Message> messages_;
  StringMap<bool> unanswered_;  // by id: whether it is cancelled
};

}  // namespace checkdocs::lsp
