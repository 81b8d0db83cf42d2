#include "source/trees.h"

#include <algorithm>
#include <cstring>

#include "base/limits.h"
#include "base/path.h"

namespace checkdocs {
namespace {

// A few small trees that name one another can spell billions of paths.
constexpr size_t most_listed_bytes = size_t{256} << 20;
constexpr size_t bytes_beside_a_path = 200;

// Steps through a tree's items, each of which is "MODE NAME\0" and a raw id.
class Cursor {
 public:
  // With no id, the tree is empty.
  Cursor(const Objects& objects, const git_oid* id) : bytes_(id ? objects.tree(*id) : nullptr), broken_(id && !bytes_) {
    if (bytes_) rest_ = *bytes_;
    advance();
  }

  bool done() const { return item_.empty(); }
  bool broken() const { return broken_; }
  std::string_view item() const { return item_; }
  std::string_view name() const { return name_; }
  unsigned mode() const { return mode_; }
  bool is_folder() const { return (mode_ & 0170000U) == GIT_FILEMODE_TREE; }
  git_oid id() const {
    git_oid id{};
    std::memcpy(id.id, item_.data() + item_.size() - GIT_OID_RAWSZ, GIT_OID_RAWSZ);
    return id;
  }

  void advance() {
    item_ = {};
    if (rest_.empty()) return;
    const size_t space = std::ranges::find(rest_, ' ') - rest_.begin();
    const size_t end = rest_.find('\0');
    broken_ = end == npos || space >= end || rest_.size() - end <= GIT_OID_RAWSZ;
    if (broken_) return;
    mode_ = 0;
    for (const char digit : rest_.substr(0, space)) mode_ = mode_ * 8 + static_cast<unsigned>(digit - '0');
    name_ = rest_.substr(space + 1, end - space - 1);
    item_ = rest_.substr(0, end + 1 + GIT_OID_RAWSZ);
    rest_.remove_prefix(item_.size());
  }

  // To the item of that name, or the end. In a large folder, only the names' ends are looked at on the way.
  void seek(std::string_view name) {
    while (!done() && name_ != name) {
      for (size_t end = 0; (end = rest_.find('\0')) != npos && rest_.size() - end > GIT_OID_RAWSZ;) {
        if (rest_.substr(0, end).ends_with(name)) break;
        rest_.remove_prefix(end + 1 + GIT_OID_RAWSZ);
      }
      advance();
    }
  }

 private:
  std::shared_ptr<const std::string> bytes_;
  bool broken_;
  std::string_view rest_;
  std::string_view item_;
  std::string_view name_;
  unsigned mode_ = 0;
};

// Git sorts a folder as if its name ended in a slash. The end of a tree comes last.
int order(const Cursor& a, const Cursor& b) {
  if (a.done() || b.done()) return a.done() ? 1 : -1;
  const size_t common = std::min(a.name().size(), b.name().size());
  if (const int difference = std::memcmp(a.name().data(), b.name().data(), common)) return difference;
  const auto next = [&](const Cursor& cursor) -> int {
    if (common < cursor.name().size()) return static_cast<unsigned char>(cursor.name()[common]);
    return cursor.is_folder() ? '/' : 0;
  };
  return next(a) - next(b);
}

// Git would refuse to check these out, and they could lead a copy of the snapshot out of its folder.
bool is_forbidden(std::string_view name) { return is_one_of(name, {"", ".", "..", ".git"}) || contains(name, '/'); }

// Calls `visit(path, before, after)` for each file that differs; a side that lacks it is null.
template <typename Visit>
class Comparison {
 public:
  Comparison(const Objects& objects, Visit visit) : objects_(objects), visit_(std::move(visit)) {}

  bool run(const git_oid* before, const git_oid* after, std::string_view folder = {}, size_t depth = 0) {
    if (depth > limits::nesting) return false;
    Cursor old(objects_, before);
    Cursor now(objects_, after);
    while (!old.done() || !now.done()) {
      const bool same = old.item() == now.item();
      const int side = same ? 0 : order(old, now);
      if (!same && !step(side <= 0 ? &old : nullptr, side >= 0 ? &now : nullptr, folder, depth)) return false;
      if (side <= 0) old.advance();
      if (side >= 0) now.advance();
    }
    return !old.broken() && !now.broken();
  }

 private:
  bool step(const Cursor* old, const Cursor* now, std::string_view folder, size_t depth) {
    const Cursor& either = old ? *old : *now;
    listed_bytes_ += bytes_beside_a_path + folder.size() + either.name().size();
    if (listed_bytes_ > most_listed_bytes) return false;
    if (is_forbidden(either.name())) return true;
    std::string path = join_path(folder, either.name());
    if (!either.is_folder()) {
      visit_(std::move(path), old, now);
      return true;
    }
    const git_oid before = old ? old->id() : git_oid{};
    const git_oid after = now ? now->id() : git_oid{};
    return run(old ? &before : nullptr, now ? &after : nullptr, path, depth + 1);
  }

  const Objects& objects_;
  Visit visit_;
  size_t listed_bytes_ = 0;
};

// Git's order is already that of whole paths, unless a tree is malformed.
template <typename Item>
std::vector<Item> sorted(std::vector<Item> items) {
  if (!std::ranges::is_sorted(items, {}, &Item::path)) std::ranges::stable_sort(items, {}, &Item::path);
  return items;
}

}  // namespace

Entry::Kind kind_of_mode(unsigned mode) {
  if (mode == GIT_FILEMODE_COMMIT) return Entry::Kind::submodule;
  return mode == GIT_FILEMODE_LINK ? Entry::Kind::symlink : Entry::Kind::file;
}

std::optional<std::vector<Entry>> list_tree(const Objects& objects, const git_oid& tree) {
  std::vector<Entry> entries;
  Comparison listing(objects, [&](std::string path, const Cursor* /*old*/, const Cursor* now) {
    entries.push_back({std::move(path), kind_of_mode(now->mode()), to_hex(now->id())});
  });
  if (!listing.run(nullptr, &tree)) return std::nullopt;
  return sorted(std::move(entries));
}

std::optional<std::vector<Change>> compare_trees(const Objects& objects, const git_oid& before, const git_oid& after) {
  std::vector<Change> changes;
  Comparison comparison(objects, [&](std::string path, const Cursor* old, const Cursor* now) {
    Change change{std::move(path), old ? to_hex(old->id()) : "", now ? to_hex(now->id()) : ""};
    if (change.before != change.after) changes.push_back(std::move(change));
  });
  if (!comparison.run(&before, &after)) return std::nullopt;
  return sorted(std::move(changes));
}

std::optional<std::string> id_in_tree(const Objects& objects, const git_oid& tree, std::string_view path) {
  git_oid id = tree;
  for (auto rest = path; !rest.empty(); rest = after(rest, "/")) {
    const auto name = before(rest, "/");
    Cursor cursor(objects, &id);
    cursor.seek(name);
    if (cursor.broken()) return std::nullopt;
    if (cursor.done() || (name.size() < rest.size() && !cursor.is_folder())) return "";
    id = cursor.id();
  }
  return to_hex(id);
}

}  // namespace checkdocs
