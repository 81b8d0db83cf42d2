#include "source/remembering.h"

#include <fmt/format.h>

#include "base/memo.h"

namespace checkdocs {
namespace {

constexpr size_t most_blob_bytes = size_t{16} << 20;

class Remembering : public Timeline {
 public:
  explicit Remembering(std::shared_ptr<const Timeline> timeline) : timeline_(std::move(timeline)) {}

  Reach reach() const override { return timeline_->reach(); }
  size_t length(size_t limit) const override { return timeline_->length(limit); }
  Commit commit(size_t state) const override { return timeline_->commit(state); }

  std::optional<std::vector<Change>> changes(size_t older, size_t newer) const override {
    return changes_.get(fmt::format("{} {}", older, newer), [&] { return timeline_->changes(older, newer); });
  }

  std::optional<std::string> id_at(size_t state, std::string_view path) const override {
    return timeline_->id_at(state, path);
  }

  // Most blobs are read once, for the index of names, so one is kept only when it is asked for again.
  std::optional<std::string> read(const std::string& id) const override {
    std::unique_lock lock(mutex_);
    if (const auto* kept = lookup(blobs_, id)) return *kept;
    lock.unlock();
    auto bytes = timeline_->read(id);
    lock.lock();
    if (!bytes || read_once_.insert(id).second) return bytes;
    if (blob_bytes_ > most_blob_bytes) {
      blobs_.clear();
      blob_bytes_ = 0;
    }
    blob_bytes_ += bytes->size();
    blobs_.emplace(id, *bytes);
    return bytes;
  }

 private:
  std::shared_ptr<const Timeline> timeline_;
  LazyMap<std::optional<std::vector<Change>>> changes_;
  mutable std::mutex mutex_;
  mutable StringSet read_once_;
  mutable StringMap<std::string> blobs_;
  mutable size_t blob_bytes_ = 0;
};

}  // namespace

std::shared_ptr<const Timeline> remembering(std::shared_ptr<const Timeline> timeline) {
  return std::make_shared<Remembering>(std::move(timeline));
}

}  // namespace checkdocs
