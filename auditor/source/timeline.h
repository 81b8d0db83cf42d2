#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

struct Commit {
  std::string id;  // empty for changes that are not committed
  std::string subject;
  std::string date;  // 2026-03-02, in UTC
};

// A file that differs between two states. An empty content id means that it is absent there.
struct Change {
  std::string path;
  std::string before;
  std::string after;
};

// The states that led to a snapshot, newest first. State 0 is the snapshot itself, committed or not, and each next one
// is the first parent. Safe to share between threads. What a shallow or partial clone lacks comes back as nothing.
class Timeline {
 public:
  enum class Reach { complete, partial, none };

  virtual ~Timeline() = default;

  virtual Reach reach() const = 0;
  // How many states there are, counting no further than `limit`.
  virtual size_t length(size_t limit) const = 0;
  // The commit that made a state.
  virtual Commit commit(size_t state) const = 0;
  // Sorted by path.
  virtual std::optional<std::vector<Change>> changes(size_t older, size_t newer) const = 0;
  // The id of the file or folder at a path; an empty string if there is none.
  virtual std::optional<std::string> id_at(size_t state, std::string_view path) const = 0;
  virtual std::optional<std::string> read(const std::string& id) const = 0;
};

}  // namespace checkdocs
