#include "graph/policy/sets.h"

#include <fmt/format.h>

#include "base/glob.h"
#include "base/parallel.h"
#include "config/policy.h"
#include "graph/policy/set_sources.h"

namespace checkdocs {
namespace {

using Kind = SetSource::Kind;

// Sets that rewrite one another could otherwise double, in number or in length, at every step.
constexpr size_t most_members = 100'000;
constexpr size_t longest_name = 1024;

void add_files(std::vector<const File*>& files, const std::vector<const File*>& more) {
  const std::unordered_set<const File*> known(files.begin(), files.end());
  std::ranges::copy_if(more, std::back_inserter(files), [&](const File* file) { return !known.contains(file); });
}

void unite(Set& set, const Set& other) {
  const size_t room = most_members - std::min(most_members, set.members.size());
  std::copy_n(other.members.begin(), std::min(room, other.members.size()), std::back_inserter(set.members));
  add_files(set.files, other.files);
  add_files(set.mentions_in, other.mentions_in);
  if (set.title.empty()) set.title = other.title;
  if (set.missing_link.empty()) set.missing_link = other.missing_link;
}

std::vector<Member> files_of(const std::vector<Member>& members) {
  std::vector<Member> files;
  StringSet seen;
  for (const Member& member : members) {
    if (member.place && seen.insert(member.place.file->path()).second) {
      files.push_back(member_for_path(member.place.file->path(), member.place));
    }
  }
  return files;
}

Set from_linked(const SetSource& source, const LinkedPaths& linked) {
  const auto paths = linked ? linked(source.repository) : std::nullopt;
  if (!paths) return {.missing_link = source.repository};
  Set set;
  for (const auto& path : *paths) {
    if (source.files.selects(path)) set.members.push_back(member_for_path(path, {}));
  }
  return set;
}

Set from_files(const SetSource& source, const Files& files) {
  Set set{.files = chosen_files(files, source.files)};
  if (source.kind == Kind::mentions) {
    set.mentions_in = set.files;
    return set;
  }
  for (auto& found : parallel_map(set.files, [&](const File* file) { return members_in_file(source, *file); })) {
    std::ranges::move(found, std::back_inserter(set.members));
  }
  return set;
}

void keep_within(const Regex& region, std::vector<Member>& members) {
  std::unordered_map<const File*, std::vector<Span>> regions;
  std::erase_if(members, [&](const Member& member) {
    if (!member.place) return true;
    const Text& text = member.place.file->text();
    const auto [spans, is_new] = regions.try_emplace(member.place.file);
    for (const Match& match : is_new ? region.find_all(text.view()) : std::vector<Match>()) {
      spans->second.push_back(text.span_of(match[0]));
    }
    return std::ranges::none_of(spans->second, [&](Span span) { return span.contains(member.place.span); });
  });
}

void rename(const SetSource& source, Member& member) {
  std::string name = member.name;
  for (const auto& [from, to] : source.rewrites) {
    if (name.size() <= longest_name) name = from.replace_all(name, to);
  }
  const auto alias = std::ranges::find(source.aliases, name, &Pairs::value_type::first);
  if (alias != source.aliases.end()) name = alias->second;
  // A source that rewrites its names means them exactly.
  if (!source.rewrites.empty() || name != member.name) member.spellings.clear();
  member.name = std::move(name);
}

void filter(const SetSource& source, std::vector<Member>& members) {
  if (source.within) keep_within(*source.within, members);
  std::erase_if(members, [&](const Member& member) {
    return (!source.only.empty() && !globs_select(source.only, member.name)) ||
           globs_select(source.except, member.name);
  });
  for (Member& member : members) rename(source, member);
  std::erase_if(members, [](const Member& member) { return member.name.empty() || member.name.size() > longest_name; });
}

Set finished(const SetSource& source, Set set) {
  filter(source, set.members);
  if (!source.title.empty()) set.title = source.title;
  return set;
}

// The config's sources that read no doc. As a view of the codebase, it outlives edits to the docs.
class CodeSets {
 public:
  explicit CodeSets(const Codebase& code) : code_(code) {}

  // Nothing if it reads a doc. The source must be the config's own, which lives as long as the codebase.
  const std::optional<Set>& of(const SetSource& source) const {
    return known_.get(fmt::format("{}", fmt::ptr(&source)), [&] {
      auto set = read(source);
      return set ? std::optional(finished(source, std::move(*set))) : std::nullopt;
    });
  }

 private:
  std::optional<Set> read(const SetSource& source) const {
    switch (source.kind) {
      case Kind::members:
        return Set{.members = members_of_symbols(source, code_)};
      case Kind::environment:
        return Set{.members = members_from_environment(source, code_)};
      case Kind::flag:
      case Kind::partly_failing:
        return Set{.members = members_from_harness(source, code_)};
      default:
        const auto is_page = [](const File* file) { return is_doc(file->language()); };
        if (std::ranges::any_of(chosen_files(code_.files(), source.files), is_page)) return std::nullopt;
        return from_files(source, code_.files());
    }
  }

  const Codebase& code_;
  LazyMap<std::optional<Set>> known_;
};

}  // namespace

const std::vector<Member>& Sets::members(std::string_view name) const { return named(name, {}).members; }

const Set& Sets::named(std::string_view name, const LinkedPaths& linked) const {
  const SetSpec* spec = lookup(docs_.code().config().policy->sets, name);
  const Set& alone = named_.get(name, [&] { return spec ? of(*spec) : Set(); });
  if (alone.missing_link.empty() || !linked) return alone;
  return linked_.get(name, [&] { return of(*spec, linked); });
}

Set Sets::of(const SetSpec& spec, const LinkedPaths& linked) const {
  Set set;
  for (const SetSource& source : spec.sources) unite(set, of(source, linked));
  return set;
}

Set Sets::of(const SetSource& source, const LinkedPaths& linked) const {
  Set set;
  switch (source.kind) {
    case Kind::names:
      for (const auto& name : source.values) set.members.push_back({name});
      return finished(source, std::move(set));
    case Kind::from:
    case Kind::files_of:
      for (const auto& name : source.values) unite(set, named(name, linked));
      if (source.kind == Kind::files_of) set.members = files_of(set.members);
      return finished(source, std::move(set));
    default:
      if (!source.repository.empty()) return finished(source, from_linked(source, linked));
      if (const auto& known = docs_.code().view<CodeSets>().of(source)) return *known;
      return finished(source, from_files(source, docs_.files()));
  }
}

std::vector<const File*> chosen_files(const Files& files, const FileChoice& choice) {
  auto chosen = choice.globs.empty() ? files.all() : files.matching(choice.globs);
  std::erase_if(chosen, [&](const File* file) {
    return file->role() == Role::vendored || file->entry().kind != Entry::Kind::file ||
           globs_select(choice.except, file->path());
  });
  return chosen;
}

std::string_view subject_of(const Match& match) {
  for (size_t group = 1; group < match.size(); ++group) {
    if (!match[group].empty()) return match[group];
  }
  return match[0];
}

}  // namespace checkdocs
