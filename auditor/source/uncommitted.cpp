#include "source/uncommitted.h"

#include <algorithm>
#include <span>

#include "base/memo.h"
#include "base/strings.h"
#include "source/libgit.h"

namespace checkdocs {
namespace {

// Calls `visit(a, b)` for each path of two lists that are sorted by it. A side that lacks the path is null.
template <typename Item, typename Visit>
void pair_by_path(const std::vector<Item>& first, const std::vector<Item>& second, const Visit& visit) {
  auto a = first.begin();
  auto b = second.begin();
  while (a != first.end() || b != second.end()) {
    const int side = a == first.end() ? 1 : b == second.end() ? -1 : a->path.compare(b->path);
    const Item* left = side <= 0 ? &*a++ : nullptr;
    const Item* right = side >= 0 ? &*b++ : nullptr;
    visit(left, right);
  }
}

// The items, sorted by path, that lie below a folder.
template <typename Item>
std::span<const Item> below(const std::vector<Item>& items, std::string_view folder) {
  if (folder.empty()) return items;
  const auto from = [&](char next) {
    return std::ranges::lower_bound(items, std::string(folder) + next, {}, &Item::path);
  };
  return {from('/'), from('/' + 1)};
}

class SingleState : public Timeline {
 public:
  explicit SingleState(std::shared_ptr<const Snapshot> snapshot) : snapshot_(std::move(snapshot)) {}

  Reach reach() const override { return Reach::none; }
  size_t length(size_t limit) const override { return std::min<size_t>(limit, 1); }
  Commit commit(size_t /*state*/) const override { return {}; }

  std::optional<std::vector<Change>> changes(size_t older, size_t newer) const override {
    return older == 0 && newer == 0 ? std::optional(std::vector<Change>()) : std::nullopt;
  }

  std::optional<std::string> id_at(size_t state, std::string_view path) const override {
    if (state != 0) return std::nullopt;
    if (const Entry* entry = find_entry(*snapshot_, path)) return entry->id;
    std::string listing;
    for (const auto& entry : below(snapshot_->entries(), path)) listing += entry.path.substr(path.size()) + entry.id;
    return listing.empty() ? "" : blob_id(listing);
  }

  std::optional<std::string> read(const std::string& id) const override {
    const auto& by_id = by_id_.get([&] {
      std::unordered_map<std::string_view, const Entry*> entries;
      for (const auto& entry : snapshot_->entries()) entries.emplace(entry.id, &entry);
      return entries;
    });
    const auto* entry = lookup(by_id, id);
    return entry ? snapshot_->read(**entry) : std::nullopt;
  }

 private:
  std::shared_ptr<const Snapshot> snapshot_;
  Lazy<std::unordered_map<std::string_view, const Entry*>> by_id_;
};

// One more state on top of a timeline.
class OneStepOn : public Timeline {
 public:
  OneStepOn(std::shared_ptr<const Timeline> past, std::shared_ptr<const Snapshot> snapshot, std::vector<Change> step)
      : past_(std::move(past)), present_(std::move(snapshot)), step_(std::move(step)) {}

  Reach reach() const override { return past_->reach(); }
  size_t length(size_t limit) const override { return limit == 0 ? 0 : 1 + past_->length(limit - 1); }
  Commit commit(size_t state) const override { return state == 0 ? Commit{} : past_->commit(state - 1); }

  std::optional<std::vector<Change>> changes(size_t older, size_t newer) const override {
    if (older == 0) return present_.changes(older, newer);
    if (newer > 0) return past_->changes(older - 1, newer - 1);
    const auto earlier = past_->changes(older - 1, 0);
    if (!earlier) return std::nullopt;
    std::vector<Change> both;
    pair_by_path(*earlier, step_, [&](const Change* first, const Change* second) {
      const Change& from = first ? *first : *second;
      const Change& to = second ? *second : *first;
      if (from.before != to.after) both.push_back({from.path, from.before, to.after});
    });
    return both;
  }

  std::optional<std::string> id_at(size_t state, std::string_view path) const override {
    if (state > 0) return past_->id_at(state - 1, path);
    // An untouched folder keeps git's id for it.
    const bool touched = std::ranges::binary_search(step_, path, {}, &Change::path) || !below(step_, path).empty();
    return touched ? present_.id_at(0, path) : past_->id_at(0, path);
  }

  std::optional<std::string> read(const std::string& id) const override {
    auto bytes = present_.read(id);
    return bytes ? std::move(bytes) : past_->read(id);
  }

 private:
  std::shared_ptr<const Timeline> past_;
  SingleState present_;
  std::vector<Change> step_;
};

class Overlay : public Snapshot {
 public:
  Overlay(std::shared_ptr<const Snapshot> under, std::map<std::string, std::string> buffers)
      : under_(std::move(under)), buffers_(std::move(buffers)) {
    std::vector<Entry> edited;
    edited.reserve(buffers_.size());
    for (const auto& [path, bytes] : buffers_) edited.push_back({path, Entry::Kind::file, blob_id(bytes)});
    pair_by_path(under_->entries(), edited,
                 [&](const Entry* saved, const Entry* buffer) { entries_.push_back(buffer ? *buffer : *saved); });
  }

  const std::vector<Entry>& entries() const override { return entries_; }
  std::optional<std::string> read(const Entry& entry) const override {
    const std::string* buffer = lookup(buffers_, entry.path);
    return buffer ? *buffer : under_->read(entry);
  }

 private:
  std::shared_ptr<const Snapshot> under_;
  std::map<std::string, std::string> buffers_;
  std::vector<Entry> entries_;
};

}  // namespace

Source with_snapshot(Source source, std::shared_ptr<const Snapshot> snapshot) {
  if (auto step = compare_snapshots(*source.snapshot, *snapshot); !step.empty()) {
    source.timeline = std::make_shared<OneStepOn>(source.timeline, snapshot, std::move(step));
    source.revision.reset();
  }
  source.snapshot = std::move(snapshot);
  return source;
}

Source with_buffers(Source source, const std::map<std::string, std::string>& buffers) {
  auto overlay = std::make_shared<Overlay>(source.snapshot, buffers);
  return with_snapshot(std::move(source), std::move(overlay));
}

std::shared_ptr<const Timeline> single_state(std::shared_ptr<const Snapshot> snapshot) {
  return std::make_shared<SingleState>(std::move(snapshot));
}

std::vector<Change> compare_snapshots(const Snapshot& before, const Snapshot& after) {
  std::vector<Change> changes;
  pair_by_path(before.entries(), after.entries(), [&](const Entry* old, const Entry* now) {
    if (old && now && old->id == now->id) return;
    changes.push_back({(old ? old : now)->path, old ? old->id : "", now ? now->id : ""});
  });
  return changes;
}

const Entry* find_entry(const Snapshot& snapshot, std::string_view path) {
  const auto found = std::ranges::lower_bound(snapshot.entries(), path, {}, &Entry::path);
  return found != snapshot.entries().end() && found->path == path ? &*found : nullptr;
}

}  // namespace checkdocs
