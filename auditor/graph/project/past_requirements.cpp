#include "graph/project/past_requirements.h"

#include <fmt/format.h>

#include <memory>
#include <set>

#include "base/path.h"
#include "graph/history/arrival.h"
#include "graph/project/classifiers.h"
#include "graph/project/cmake.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

// A few files, as a state of the timeline had them.
class PastSnapshot final : public Snapshot {
 public:
  PastSnapshot(const Timeline& timeline, size_t state, const std::set<std::string>& paths) : timeline_(timeline) {
    for (const std::string& path : paths) {
      if (auto id = timeline.id_at(state, path).value_or(""); !id.empty())
        entries_.push_back({.path = path, .id = std::move(id)});
    }
  }

  const std::vector<Entry>& entries() const override { return entries_; }
  std::optional<std::string> read(const Entry& entry) const override { return timeline_.read(entry.id); }

 private:
  const Timeline& timeline_;
  std::vector<Entry> entries_;
};

std::vector<std::string> constraints_at(size_t state, const Declared& today, const Codebase& code) {
  const std::string& path = today.place.file->path();
  std::set<std::string> paths{path};
  for (const auto* name : {"pyproject.toml", "setup.cfg", "setup.py"}) paths.insert(join_path(folder_of(path), name));
  const auto snapshot = std::make_shared<PastSnapshot>(*code.source().timeline, state, paths);
  const Codebase past({.snapshot = snapshot, .timeline = single_state(snapshot)}, std::make_shared<Files>(snapshot),
                      std::make_shared<Config>());

  std::vector<std::string> constraints;
  const auto gather = [&](const std::vector<Declared>& requirements) {
    for (const Declared& requirement : requirements) {
      if (requirement.name == today.name && !requirement.value.empty()) constraints.push_back(requirement.value);
    }
  };
  for (const Package& package : past.view<Packaging>().packages()) {
    gather(package.requirements);
    if (constraints.empty()) gather(package.optional);
  }
  gather(past.view<Packaging>().listed_requirements());
  gather(past.view<CMakeFacts>().floors());
  // Before packages declared a floor, their classifiers gave it.
  if (!constraints.empty() || today.name != "python") return constraints;
  for (const Package& package : past.view<Packaging>().packages()) {
    if (const auto& listed = classified_pythons(package, past); !listed.empty())
      constraints.push_back(">=" + listed.front().value);
  }
  return constraints;
}

struct Answers {
  LazyMap<std::optional<PastRequirements>> by_question;
};

}  // namespace

std::optional<PastRequirements> requirements_when_written(Place words, const Declared& today, const Codebase& code) {
  const auto question =
      fmt::format("{}\n{}\n{}\n{}", words.file->path(), today.place.file->path(), today.name, words.text());
  return code.memory<Answers>().by_question.get(question, [&]() -> std::optional<PastRequirements> {
    const Timeline& timeline = *code.source().timeline;
    const Arrival arrival = arrival_of(words.text(), *words.file, timeline);
    // The snapshot's own state shows no change since. The oldest one serves even if the words are older still.
    if (arrival.state == 0) return std::nullopt;
    return PastRequirements{timeline.commit(arrival.state), constraints_at(arrival.state, today, code)};
  });
}

}  // namespace checkdocs
