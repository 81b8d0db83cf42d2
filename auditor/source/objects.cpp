#include "source/objects.h"

#include <fmt/format.h>

#include <charconv>
#include <ctime>

#include "base/limits.h"
#include "base/text.h"
#include "source/loose_objects.h"

namespace checkdocs {
namespace {

constexpr size_t tree_cache_bytes = size_t{64} << 20;

std::string date_of(int64_t time) {
  const std::time_t seconds = time;
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  return fmt::format("{:04}-{:02}-{:02}", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

// From "committer Name <address> 1772452800 +0100".
int64_t time_of(std::string_view signature) {
  const auto digits = after_last(signature, "> ");
  int64_t time = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), time);
  return time;
}

}  // namespace

Objects::Database Objects::open() const {
  auto database = acquire<git_odb_free>(git_odb_open, folder_.c_str());
  if (database) guard_loose_objects(database.get(), folder_);
  return database;
}

std::optional<std::string> Objects::read(const git_oid& id, git_object_t type) const {
  const Packs& packs = *packs_.get([&] { return std::make_unique<Packs>(with_alternates(folder_)); });
  if (auto bytes = packs.read(id, type)) return bytes;

  Database database;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    database = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!database) database = open();
  if (!database) return std::nullopt;

  std::optional<std::string> bytes;
  const auto object = acquire<git_odb_object_free>(git_odb_read, database.get(), &id);
  if (object && git_odb_object_type(object.get()) == type && git_odb_object_size(object.get()) <= limits::file_bytes) {
    bytes.emplace(static_cast<const char*>(git_odb_object_data(object.get())), git_odb_object_size(object.get()));
  }
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(database));
  return bytes;
}

std::optional<std::string> Objects::blob(std::string_view id) const {
  const auto oid = to_oid(id);
  return oid ? read(*oid, GIT_OBJECT_BLOB) : std::nullopt;
}

std::optional<CommitObject> Objects::commit(std::string_view id) const {
  const auto oid = to_oid(id);
  const auto bytes = oid ? read(*oid, GIT_OBJECT_COMMIT) : std::nullopt;
  const auto tree = bytes ? to_oid(without_prefix(before(*bytes, "\n"), "tree ")) : std::nullopt;
  if (!bytes || !tree) return std::nullopt;

  CommitObject commit{.tree = *tree};
  for (const auto line : split_lines(before(*bytes, "\n\n"))) {
    if (line.starts_with("parent ")) commit.parents.emplace_back(after(line, " "));
    if (line.starts_with("committer ")) commit.time = time_of(line);
  }
  // Old commits are often in Latin-1.
  const Text subject{std::string(trim(before(trim_left(after(*bytes, "\n\n")), "\n")))};
  commit.summary = {std::string(id), std::string(subject.view()), date_of(commit.time)};
  return commit;
}

std::shared_ptr<const std::string> Objects::tree(const git_oid& id) const {
  const std::string_view key(reinterpret_cast<const char*>(id.id), sizeof id.id);
  if (const std::lock_guard lock(mutex_); const auto* cached = lookup(trees_, key)) return *cached;

  auto bytes = read(id, GIT_OBJECT_TREE);
  if (!bytes) return nullptr;
  auto tree = std::make_shared<const std::string>(std::move(*bytes));
  const std::lock_guard lock(mutex_);
  if (tree_bytes_ > tree_cache_bytes) {
    trees_.clear();
    tree_bytes_ = 0;
  }
  tree_bytes_ += tree->size();
  trees_.emplace(key, tree);
  return tree;
}

}  // namespace checkdocs
