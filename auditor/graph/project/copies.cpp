#include "graph/project/copies.h"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"
#include "graph/project/packaging.h"

namespace checkdocs {
namespace {

std::string_view opening_of(const File& file) {
  constexpr size_t opening_bytes = 2048;
  return file.text().view().substr(0, opening_bytes);
}

// A few of the source files that `is_wanted`, evenly spread.
template <typename Wanted>
std::vector<const File*> sample_of(std::span<const File* const> files, const Wanted& is_wanted) {
  std::vector<const File*> sources;
  for (const File* file : files) {
    if (is_source(file->language()) && name_of(file->path()) != "__init__.py" && is_wanted(*file))
      sources.push_back(file);
  }
  constexpr size_t enough = 24;
  std::vector<const File*> sample;
  for (size_t at = 0; at < sources.size(); at += std::max<size_t>(1, sources.size() / enough))
    sample.push_back(sources[at]);
  return sample;
}

// Whether a notice stands before the code, and so is about all of it.
bool opens_with(const File& file, const Regex& notice) {
  constexpr size_t lines_after_licence = 30;
  static const Regex first_definition(R"((?m)^(def|class|namespace|template|struct) )");
  const auto opening = opening_of(file);
  const Match found = notice.find(opening);
  if (!found) return false;
  const auto lead = opening.substr(0, static_cast<size_t>(found[0].data() - opening.data()));
  return split_lines(lead).size() <= lines_after_licence && !first_definition.is_in(lead) &&
         !contains(lead, "\nimport ") && !contains(lead, "\n#include");
}

// "Adapted from" makes a file the project's own; "copied from" another repository does not.
bool says_it_is_a_copy(const File& file) {
  static const Regex notice(
      R"((?im)^\W*(this (file|module|code|header) (is|was|has been) )?(directly )?(copied|vendored|a copy)( \w+)? )"
      R"((from|of)\b.*(\n\W*)?https?://)");
  return opens_with(file, notice);
}

bool names_its_origin(const File& file) {
  static const Regex notice(
      R"((?im)^\W*((original )?(source|origin|upstream|(github )?repo(sitory)?):|(code )?(taken|borrowed|originally) from\b))"
      R"(.*(\n\W*)?https?://)");
  return opens_with(file, notice);
}

// Whether a folder is laid out as a project of its own, or as one's headers.
bool stands_alone(const Files& files, std::string_view folder) {
  if (folder_of(folder) == "include") return true;
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return files.exists(join_path(folder, name)); });
  };
  return has({"README.md", "README.rst", "README", "readme.md"}) &&
         has({"requirements.txt", "environment.yml", ".gitignore", "src", "include"});
}

}  // namespace

Copies::Copies(const Codebase& code) : files_(code.files()) {
  // A distribution's name often has a suffix that the code never uses.
  for (const auto& name : code.view<Packaging>().names()) own_names_.add(before(name, "-"));

  for (const File* file : files_.all()) {
    const auto& path = file->path();
    if (!contains(path, '/') && (is_licence(path) || stem_of(path) == "NOTICE"))
      own_holders_.merge(holders_in(file->text().view()));
  }
  // A licence's text often names no holder, but the sources do.
  auto sample = sample_of(files_.all(), [](const File& file) { return file.role() == Role::product; });
  // One large copy may outnumber them.
  const auto is_doubtful = [&](const File* file) { return !names_us(*file); };
  if (!std::ranges::all_of(sample, is_doubtful)) std::erase_if(sample, is_doubtful);
  constexpr size_t usual = 3;
  std::map<std::string, size_t> counts;
  for (const File* file : sample) {
    for (const auto& word : holders_in(opening_of(*file))) {
      if (++counts[word] == std::min(usual, (sample.size() + 1) / 2)) own_holders_.insert(word);
    }
  }
}

bool Copies::names_us(const File& file) const {
  // A copy's includes are rewritten to lead into our folders.
  static const Regex include(R"((?m)^#\s*include.*)");
  return own_names_.stand_in(include.replace_all(file.text().view(), ""));
}

bool Copies::is_held_by_strangers(const File& file) const {
  const auto holders = holders_in(opening_of(file));
  const auto is_ours = [&](const std::string& word) { return own_holders_.contains(word); };
  const bool is_known = !own_names_.empty() || !own_holders_.empty();
  return is_known && !holders.empty() && std::ranges::none_of(holders, is_ours) && !names_us(file);
}

// A fork gains a file or two that join it to the project. Silence tells only where the other sources use our name.
bool Copies::is_strangers_tree(std::string_view folder) const {
  if (!stands_alone(files_, folder)) return false;
  const auto count_ours = [&](const std::vector<const File*>& sample) {
    return static_cast<size_t>(std::ranges::count_if(sample, [&](const File* file) {
      return own_names_.stand_in(file->path()) || own_names_.stand_in(file->text().view());
    }));
  };
  constexpr size_t fewest_sources = 6;
  constexpr size_t sources_for_each_join = 5;
  const auto within = sample_of(files_.under(folder), [](const File&) { return true; });
  if (within.size() < fewest_sources || count_ours(within) * sources_for_each_join > within.size()) return false;
  const auto without = sample_of(
      files_.all(), [&](const File& file) { return file.role() == Role::product && !is_within(file.path(), folder); });
  return count_ours(without) * 2 > without.size();
}

bool Copies::holds(const File& file) const {
  if (is_source(file.language()) &&
      (says_it_is_a_copy(file) || is_held_by_strangers(file) || (names_its_origin(file) && !names_us(file))))
    return true;
  for (auto folder = folder_of(file.path()); !folder.empty(); folder = folder_of(folder)) {
    if (strangers_trees_.get(folder, [&] { return is_strangers_tree(folder); })) return !names_us(file);
  }
  return false;
}

}  // namespace checkdocs
