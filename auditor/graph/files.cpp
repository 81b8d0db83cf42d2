#include "graph/files.h"

#include "base/glob.h"
#include "base/path.h"
#include "base/strings.h"
#include "graph/file_language.h"
#include "graph/vendored.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

struct IgnoreRules {
  struct Rule {
    std::string pattern;
    bool anchored;
    bool negated;

    // The last letter rules out nearly every path.
    bool matches(std::string_view path) const {
      if (!pattern.empty() && is_word_char(pattern.back()) && !path.ends_with(pattern.back())) return false;
      return glob_matches(pattern, anchored ? path : name_of(path));
    }
  };
  std::vector<Rule> rules;
};

// A folder's trailing slash is dropped: a path in the docs may well be a folder without one.
IgnoreRules read_ignore_rules(const File& file) {
  IgnoreRules read;
  for (const auto written : split_lines(file.text().view())) {
    const auto line = without_suffix(without_prefix(trim(written), "!"), "/");
    if (line.empty() || line.starts_with('#')) continue;
    read.rules.push_back({std::string(without_prefix(line, "/")), contains(line, '/'), written.starts_with('!')});
  }
  return read;
}

// The deepest folder that holds all that a glob can select.
std::string_view fixed_folder_of(std::string_view glob) {
  const auto rooted = without_prefix(without_prefix(without_suffix(glob, "/"), "./"), "/");
  return folder_of(rooted.substr(0, rooted.find_first_of("*?[\\")));
}

// A folder that is named after a means of release is tooling, unless it is a package: that tool's own, or its client's.
bool is_named_after_a_packager(std::string_view path) {
  return is_one_of(before(path, "/"), {"conan", "conda", "docker"});
}

}  // namespace

Files::Files(const std::shared_ptr<const Snapshot>& snapshot, const Files* previous)
    : vendored_folders_(find_vendored_folders(*snapshot)) {
  const auto role_here = [&](std::string_view path) {
    const Role role = role_of(path);
    const bool is_package = role == Role::tooling && is_named_after_a_packager(path) &&
                            find_entry(*snapshot, join_path(before(path, "/"), "__init__.py")) != nullptr;
    return is_package ? Role::product : role;
  };
  for (const auto& entry : snapshot->entries()) {
    const size_t* index = previous ? lookup(previous->by_path_, entry.path) : nullptr;
    const Entry* old = index ? &previous->all_[*index]->entry() : nullptr;
    const bool unchanged =
        old && old->id == entry.id && old->kind == entry.kind && !previous->all_[*index]->has_failed_to_read() &&
        (!entry.path.ends_with(".txt") || previous->all_[*index]->language() == language_in(*snapshot, entry)) &&
        previous->vendored_folders_ == vendored_folders_ &&
        (!is_named_after_a_packager(entry.path) || previous->all_[*index]->role() == role_here(entry.path));
    const auto& file = owned_.emplace_back(unchanged ? previous->owned_[*index]
                                                     : std::make_shared<File>(entry, snapshot, role_here(entry.path)));
    const std::string_view path = file->path();
    by_path_.emplace(path, all_.size());
    by_name_[name_of(path)].push_back(file.get());
    all_.push_back(file.get());
    has_symlinks_ |= entry.kind == Entry::Kind::symlink;
    auto folder = entry.kind == Entry::Kind::submodule ? path : folder_of(path);
    for (; !folder.empty() && folders_.insert(folder).second; folder = folder_of(folder)) {
      folders_by_name_[name_of(folder)].push_back(folder);
    }
  }
}

std::span<const File* const> Files::under(std::string_view folder) const {
  if (folder.empty()) return all_;
  const auto from = [&](char next) {
    return std::lower_bound(all_.begin(), all_.end(), std::string(folder) + next,
                            [](const File* file, const std::string& path) { return file->path() < path; });
  };
  return {from('/'), from('/' + 1)};
}

std::vector<const File*> Files::matching(const std::vector<std::string>& globs) const {
  std::string_view folder = globs.empty() ? "" : fixed_folder_of(globs.front());
  for (const auto& glob : globs) {
    while (!is_within(fixed_folder_of(glob), folder)) folder = folder_of(folder);
  }
  std::vector<const File*> found;
  std::ranges::copy_if(under(folder), std::back_inserter(found),
                       [&](const File* file) { return globs_select(globs, file->path()); });
  return found;
}

std::span<const File* const> Files::named(std::string_view name) const {
  const auto* files = lookup(by_name_, name);
  return files ? *files : std::span<const File* const>();
}

std::optional<std::string> Files::follow_symlinks(std::string_view path) const {
  constexpr int most_hops = 16;  // ends a loop
  std::optional<std::string> current(path);
  for (int hop = 0; current && hop < most_hops; ++hop) {
    std::string_view link = has_symlinks_ ? *current : std::string_view();
    while (!link.empty() && !by_path_.contains(link)) link = folder_of(link);
    if (link.empty() || all_[by_path_.at(link)]->entry().kind != Entry::Kind::symlink) return current;
    const auto target = all_[by_path_.at(link)]->text().view();
    if (target.starts_with('/')) break;
    current = resolve_path(folder_of(link), std::string(target) + current->substr(link.size()));
  }
  return std::nullopt;
}

const File* Files::find(std::string_view path) const {
  const size_t* index = lookup(by_path_, path);
  if (has_symlinks_ && (!index || all_[*index]->entry().kind == Entry::Kind::symlink)) {
    const auto real = follow_symlinks(path);
    index = real ? lookup(by_path_, *real) : nullptr;
  }
  return index && all_[*index]->entry().kind == Entry::Kind::file ? all_[*index] : nullptr;
}

bool Files::is_folder(std::string_view path) const {
  if (path.empty() || folders_.contains(path)) return true;
  const auto real = has_symlinks_ ? follow_symlinks(path) : std::nullopt;
  return real && (real->empty() || folders_.contains(*real));
}

std::vector<std::string_view> Files::ending_with(std::string_view tail) const {
  std::vector<std::string_view> found;
  for (const File* file : named(name_of(tail))) found.emplace_back(file->path());
  if (const auto* folders = lookup(folders_by_name_, name_of(tail))) {
    found.insert(found.end(), folders->begin(), folders->end());
  }
  std::erase_if(found, [&](std::string_view path) { return !path_ends_with(path, tail); });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::string_view Files::ignoring_case(std::string_view path) const {
  const auto& table = by_lower_case_.get([&] {
    StringMap<std::string_view> paths;
    for (const File* file : all_) {
      std::string_view part = file->path();
      while (!part.empty() && paths.emplace(lower(part), part).second) part = folder_of(part);
    }
    return paths;
  });
  const auto* real = lookup(table, lower(path));
  return real ? *real : std::string_view();
}

Role Files::role_of(std::string_view path) const {
  const auto holds_it = [&](const std::string& folder) { return is_within(path, folder); };
  return std::ranges::any_of(vendored_folders_, holds_it) ? Role::vendored : role_of_path(path);
}

bool Files::is_out_of_sight(std::string_view path) const {
  const auto real = follow_symlinks(path);
  if (!real || (*real != path && by_path_.contains(path) && !exists(*real))) return true;
  for (auto folder = folder_of(*real); !folder.empty(); folder = folder_of(folder)) {
    if (const size_t* index = lookup(by_path_, folder)) return all_[*index]->entry().kind == Entry::Kind::submodule;
  }
  return false;
}

bool Files::is_ignored(std::string_view path) const {
  for (auto part = path; !part.empty(); part = folder_of(part)) {
    bool ignored = false;
    for (const File* file : named(".gitignore")) {
      const auto folder = folder_of(file->path());
      if (!is_within(folder_of(part), folder)) continue;
      const auto relative = without_prefix(part.substr(folder.size()), "/");
      for (const auto& rule : file->facts(read_ignore_rules).rules) {
        if (rule.matches(relative)) ignored = !rule.negated;
      }
    }
    if (ignored) return true;
  }
  return false;
}

}  // namespace checkdocs
