#include "lsp/inbox.h"

namespace checkdocs::lsp {

void Inbox::fill_from(int descriptor) {
  FrameReader reader(descriptor);
  while (const auto frame = reader.next()) {
    Message message = parse_message(*frame);
    if (message.method == "exit") break;
    push(std::move(message));
  }
  push({.method = "exit"});
}

void Inbox::push(Message message) {
  const std::lock_guard lock(mutex_);
  if (message.kind == Message::Kind::reply) return;
  if (message.kind == Message::Kind::notification && message.method == "$/cancelRequest") {
    if (bool* is_cancelled = lookup(unanswered_, field(message.params, "id").dump())) *is_cancelled = true;
    return;
  }
  if (message.kind == Message::Kind::request) unanswered_[message.id.dump()] = false;
  messages_.push_back(std::move(message));
  filled_.notify_one();
}

std::optional<Message> Inbox::pop(std::optional<std::chrono::milliseconds> patience) {
  std::unique_lock lock(mutex_);
  const auto has_one = [&] { return !messages_.empty(); };
  if (!patience) filled_.wait(lock, has_one);
  if (patience && !filled_.wait_for(lock, *patience, has_one)) return std::nullopt;
  Message message = std::move(messages_.front());
  messages_.pop_front();
  return message;
}

bool Inbox::has_edit() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(messages_, [](const Message& message) {
    return is_one_of(message.method, {"textDocument/didChange", "textDocument/didOpen", "shutdown", "exit"});
  });
}

bool Inbox::is_cancelled(const Json& id) const {
  const std::lock_guard lock(mutex_);
  const bool* is_cancelled = lookup(unanswered_, id.dump());
  return is_cancelled && *is_cancelled;
}

void Inbox::mark_answered(const Json& id) {
  const std::lock_guard lock(mutex_);
  unanswered_.erase(id.dump());
}

}  // namespace checkdocs::lsp
