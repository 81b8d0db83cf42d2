#include "graph/history/history.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/path.h"
#include "graph/history/past_files.h"
#include "graph/history/past_text.h"
#include "graph/history/sightings.h"
#include "graph/history/successors.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr size_t most_versions_read = 1500;
constexpr size_t most_hops = 8;  // of a path or name that moved again and again
constexpr size_t most_files_searched = 24;

bool defines_names(std::string_view path) {
  const Language language = language_of_path(path);
  return language >= Language::python && language <= Language::cmake && role_of_path(path) != Role::vendored;
}

// How much less a file's versions are worth reading than the product's; nothing if they are not worth it.
std::optional<int> handicap_of(std::string_view path) {
  if (!defines_names(path)) return std::nullopt;
  return role_of_path(path) == Role::product ? 0 : 2;
}

struct Handicaps {
  LazyMap<std::optional<int>> by_path;
};

// One step of a name's fate: it left a file, for another or for good.
struct Departure {
  Removal removal;
  std::string new_home;
};

// What commits did to names and paths. No edit changes it.
struct Fates {
  LazyMap<Departure> names;
  LazyMap<std::string> successors;  // of paths
};

}  // namespace

struct History::Index {
  const Codebase& code;
  const Timeline& timeline = *code.source().timeline;
  Lazy<std::vector<PastFile>> past_files_;
  Lazy<StringMap<const PastFile*>> gone_paths_;
  Lazy<StringMap<std::vector<std::string>>> gone_by_name_;
  Lazy<Sightings> sightings_;
  LazyMap<std::optional<Removal>> answers_;
  LazyMap<std::vector<Change>> commits_;

  const std::vector<PastFile>& past_files() const {
    return past_files_.get([&] { return sample_past_files(timeline); });
  }

  const std::vector<Change>& changes_of(size_t state) const {
    return commits_.get(std::to_string(state),
                        [&] { return timeline.changes(state + 1, state).value_or(std::vector<Change>()); });
  }

  // Each file and folder that is gone, with the last file that was seen in it.
  const StringMap<const PastFile*>& gone_paths() const {
    return gone_paths_.get([&] {
      StringMap<const PastFile*> gone;
      for (const auto& file : past_files()) {
        std::string_view path = file.was_deleted ? file.path : std::string_view();
        while (!code.files().exists(path) && gone.emplace(path, &file).second) path = folder_of(path);
      }
      return gone;
    });
  }

  const StringMap<std::vector<std::string>>& gone_by_name() const {
    return gone_by_name_.get([&] {
      StringMap<std::vector<std::string>> paths;
      for (const auto& [path, file] : gone_paths()) paths[std::string(name_of(path))].push_back(path);
      return paths;
    });
  }

  std::vector<const PastFile*> versions_to_read() const {
    std::vector<const PastFile*> chosen;
    std::vector<std::pair<int, const PastFile*>> ranked;
    const auto& handicaps = code.memory<Handicaps>().by_path;
    for (const auto& file : past_files()) {
      const auto handicap = handicaps.get(file.path, [&] { return handicap_of(file.path); });
      if (!handicap) continue;
      chosen.push_back(&file);
      ranked.emplace_back(*handicap - file.priority, &file);
    }
    std::sort(ranked.begin(), ranked.end());
    // The newest step is read whole, however large: it is the change under review.
    std::erase_if(chosen, [](const PastFile* file) { return file->state > 1; });
    for (size_t rank = 0; rank < std::min(ranked.size(), most_versions_read); ++rank) {
      if (ranked[rank].second->state > 1) chosen.push_back(ranked[rank].second);
    }
    std::sort(chosen.begin(), chosen.end());
    return chosen;
  }

  ScannedText scan(std::string_view path, const std::optional<std::string>& id, Uses ways) const {
    const auto text = past_text(timeline, id.value_or(""));
    if (!text || text->view().size() > limits::source_bytes) return {};
    return {language_of_path(path), std::string(text->view()), ways};
  }

  const Sightings& sightings() const {
    return sightings_.get([&] { return Sightings(code, versions_to_read()); });
  }

  std::optional<Removal> find_path_removal(std::string_view path) const {
    const auto* last = lookup(gone_paths(), path);
    if (!last) return std::nullopt;
    const size_t state =
        bisect_removal((*last)->newer_state, (*last)->state, [&](size_t at) { return timeline.id_at(at, path) != ""; });
    const auto find = [&] { return successor_of_path(timeline, changes_of(state), path); };
    auto successor = state == 0 ? find() : code.memory<Fates>().successors.get(fmt::format("{} {}", state, path), find);
    return Removal{timeline.commit(state), state, std::string(path), 0, std::move(successor)};
  }

  // The file that took a name over in the commit that took it out of another.
  std::string new_home(std::string_view name, Uses ways, size_t state) const {
    size_t searched = 0;
    for (const auto& change : changes_of(state)) {
      if (!change.before.empty() || !defines_names(change.path) || ++searched > most_files_searched) continue;
      if (scan(change.path, change.after, ways).offset_of(name) != npos) return change.path;
    }
    return {};
  }

  // The file lacks the name now, and had it in the state `has`.
  Departure find_departure(std::string_view name, Uses ways, const std::string& path, size_t has, bool follow) const {
    StringMap<ScannedText> versions;
    const auto version = [&](size_t state) -> const ScannedText& {
      const std::string id = timeline.id_at(state, path).value_or("");
      const auto* known = lookup(versions, id);
      return known ? *known : versions[id] = scan(path, id, ways);
    };
    const auto is_there = [&](size_t at) { return version(at).offset_of(name) != npos; };
    // Samples are denser than this, so most names left between the two.
    const size_t near = has - has / 16;
    const size_t state =
        near == has || is_there(near) ? bisect_removal(0, near, is_there) : bisect_removal(near, has, is_there);
    if (auto home = follow ? new_home(name, ways, state) : ""; !home.empty())
      return {{.state = state}, std::move(home)};
    const ScannedText& old = version(state + 1);
    const auto lead = std::string_view(old.text).substr(0, old.offset_of(name));
    return {{timeline.commit(state), state, path, static_cast<size_t>(std::count(lead.begin(), lead.end(), '\n')) + 1,
             successor_of_name(name, old, version(state))}};
  }

  Departure departure(std::string_view name, Uses ways, const std::string& path, size_t has, bool follow) const {
    std::optional<Departure> fresh;
    const Departure& known =
        code.memory<Fates>().names.get(fmt::format("{} {} {} {} {}", ways, has, follow, name, path),
                                       [&] { return fresh.emplace(find_departure(name, ways, path, has, follow)); });
    // What the newest step did changes with every edit.
    return fresh || known.removal.state > 0 ? known : find_departure(name, ways, path, has, follow);
  }

  std::optional<Removal> trace_name(std::string_view name, Uses ways, std::string path, size_t has, bool follow) const {
    for (size_t hop = 0; hop < most_hops && has > 0; ++hop) {
      const File* now = code.files().find(path);
      const bool may_be_there = now && find_word(now->text().view(), name) != npos;
      if (may_be_there && scan(path, timeline.id_at(0, path), ways).offset_of(name) != npos) break;
      auto [removal, home] = departure(name, ways, path, has, follow);
      if (home.empty()) return std::move(removal);
      path = std::move(home);
      has = removal.state;
    }
    return std::nullopt;
  }

  std::optional<Removal> find_name_removal(std::string_view name, Uses ways, std::string_view file) const {
    const auto rank = [](const PastFile* one) { return std::pair(role_of_path(one->path) != Role::product, one); };
    const PastFile* last = nullptr;
    for (const auto& sighting : sightings().of(name)) {
      if (!(sighting.uses & ways) || (!file.empty() && sighting.file->path != file)) continue;
      if (!last || rank(sighting.file) < rank(last)) last = sighting.file;
    }
    return last ? trace_name(name, ways, last->path, last->state, file.empty()) : std::nullopt;
  }

  const std::optional<Removal>& path_step(std::string_view path) const {
    return answers_.get("/" + std::string(path), [&] { return find_path_removal(path); });
  }

  const std::optional<Removal>& name_step(std::string_view name, Uses ways, std::string_view file) const {
    return answers_.get(fmt::format("{} {} {}", ways, name, file), [&] { return find_name_removal(name, ways, file); });
  }

  std::optional<Removal> name_removal(std::string_view name, Uses ways, std::string_view file) const {
    auto removal = name_step(name, ways, file);
    if (!removal) return removal;
    const auto& words = code.view<WordIndex>();
    std::string& successor = removal->successor;
    for (size_t hop = 0; hop < most_hops && !successor.empty() && !(words.uses(successor) & ways); ++hop) {
      const auto& next = name_step(successor, ways, {});
      successor = next ? next->successor : "";
    }
    removal->successor_place = words.place_of(successor, ways);
    if (!removal->successor_place) successor.clear();
    return removal;
  }
};

History::History(const Codebase& code) : index_(new Index{code}) {}

History::~History() = default;

std::optional<Removal> History::removal_of_path(std::string_view path) const {
  auto removal = index_->path_step(path);
  if (!removal) return removal;
  const Files& files = index_->code.files();
  std::string& successor = removal->successor;
  for (size_t hop = 0; hop < most_hops && !files.exists(successor); ++hop) {
    const auto& next = index_->path_step(successor);
    successor = next ? next->successor : "";
  }
  if (!files.exists(successor)) successor.clear();
  removal->successor_place = {files.find(successor), {}};
  return removal;
}

std::vector<std::string> History::removed_paths_ending_with(std::string_view tail) const {
  const auto* named = lookup(index_->gone_by_name(), name_of(tail));
  if (!named) return {};
  std::vector<std::string> paths = *named;
  std::erase_if(paths, [&](const std::string& path) { return !path_ends_with(path, tail); });
  const auto& gone = index_->gone_paths();
  std::sort(paths.begin(), paths.end(), [&](const std::string& a, const std::string& b) {
    return std::tie(gone.at(a), a) < std::tie(gone.at(b), b);
  });
  return paths;
}

std::optional<Removal> History::removal_of_name(std::string_view name, std::string_view file) const {
  return index_->name_removal(name, use::definition, file);
}

std::optional<Removal> History::removal_of_parameter(std::string_view name) const {
  return index_->name_removal(name, use::parameter, {});
}

std::optional<Removal> History::removal_of_variable(std::string_view name) const {
  return index_->name_removal(name, use::environment, {});
}

}  // namespace checkdocs
