#include "graph/history/sightings.h"

#include <shared_mutex>

#include "base/cache.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "code/word_table.h"
#include "graph/history/past_text.h"

namespace checkdocs {
namespace {

constexpr size_t most_own_definitions = 1000;  // a file with more is generated, or another project's

// The versions of one file. They are deltas of one another, so one thread reads them in a row.
using Lineage = std::vector<const PastFile*>;

struct Record {
  uint32_t lineage;
  uint32_t version;
  Uses uses;
};

std::vector<Lineage> group_by_path(const std::vector<const PastFile*>& versions) {
  std::vector<Lineage> lineages;
  std::unordered_map<std::string_view, size_t> lineage_of;
  for (const PastFile* file : versions) {
    const size_t index = lineage_of.emplace(file->path, lineages.size()).first->second;
    if (index == lineages.size()) lineages.emplace_back();
    lineages[index].push_back(file);
  }
  return lineages;
}

std::string key_of(const Lineage& lineage) {
  std::string key = lineage.front()->path;
  for (const PastFile* file : lineage) key += file->id;
  return key;
}

// The words of interest in a version, each as its uses in one byte, its text and a line end.
std::string list_words(const Timeline& timeline, const PastFile& version) {
  constexpr Uses of_interest = use::definition | use::environment | use::parameter;
  const std::string key = version.id + version.path;
  if (auto stored = Cache::shared().get("sightings", key)) return std::move(*stored);
  const auto text = past_text(timeline, version.id);
  if (!text || text->view().size() > limits::source_bytes) return {};
  std::string list;
  size_t defined = 0;
  for (const Word& word : scan_words(language_of_path(version.path), text->view(), of_interest)) {
    if (word.uses & use::definition) ++defined;
    if (word.uses & of_interest)
      list.append(1, static_cast<char>(word.uses & of_interest)).append(word.text).append("\n");
  }
  if (defined > most_own_definitions) list.clear();
  Cache::shared().put("sightings", key, list);
  return list;
}

std::vector<std::pair<std::string, Record>> read_lineage(const Timeline& timeline, const Lineage& lineage,
                                                         uint32_t number) {
  std::vector<std::pair<std::string, Record>> found;
  std::vector<std::string> lists(lineage.size());
  WordTable known;
  for (uint32_t version = 0; version < lineage.size(); ++version) {
    lists[version] = list_words(timeline, *lineage[version]);
    for (const auto line : split_lines(lists[version])) {
      if (line.empty()) continue;
      Word& word = known.words()[known.insert(line.substr(1))];
      const auto news = static_cast<Uses>(line[0] & ~word.uses);
      if (news != 0) found.emplace_back(word.text, Record{number, version, news});
      word.uses |= news;
    }
  }
  return found;
}

}  // namespace

// Every lineage that has been read so far.
struct Sightings::Archive {
  mutable std::shared_mutex mutex;
  mutable StringMap<uint32_t> numbers;
  mutable StringMap<std::vector<Record>> records;  // by name
};

Sightings::Sightings(const Codebase& code, const std::vector<const PastFile*>& versions)
    : archive_(code.memory<Archive>()) {
  const std::lock_guard lock(archive_.mutex);
  std::vector<uint32_t> unread;
  for (auto& lineage : group_by_path(versions)) {
    const auto [entry, is_new] = archive_.numbers.emplace(key_of(lineage), archive_.numbers.size());
    if (is_new) unread.push_back(entry->second);
    lineages_.resize(archive_.numbers.size());
    lineages_[entry->second] = std::move(lineage);
  }
  const auto read = [&](uint32_t number) { return read_lineage(*code.source().timeline, lineages_[number], number); };
  for (auto& names : parallel_map(unread, read)) {
    for (auto& [name, record] : names) archive_.records[std::move(name)].push_back(record);
  }
}

std::vector<Sighting> Sightings::of(std::string_view name) const {
  const std::shared_lock lock(archive_.mutex);
  std::vector<Sighting> found;
  const auto* records = lookup(archive_.records, name);
  if (!records) return found;
  for (const auto& [lineage, version, uses] : *records) {
    if (lineage < lineages_.size() && !lineages_[lineage].empty()) found.push_back({lineages_[lineage][version], uses});
  }
  return found;
}

}  // namespace checkdocs
