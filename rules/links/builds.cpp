#include "rules/links/builds.h"

#include "graph/history/past_text.h"
#include "graph/site/generated.h"

namespace checkdocs::rules {
namespace {

constexpr size_t many_commits = 50;

// Each file as it was so many commits ago. A view of the docs.
class OldTexts {
 public:
  explicit OldTexts(const Docs& docs) : timeline_(*docs.code().source().timeline) {}

  const std::string& of(const File& file) const {
    return texts_.get(file.path(), [&] {
      const bool reaches = timeline_.length(many_commits + 1) > many_commits;
      const auto text = reaches ? past_text(timeline_, many_commits, file.path()) : std::nullopt;
      return std::string(text ? text->view() : "");
    });
  }

 private:
  const Timeline& timeline_;
  LazyMap<std::string> texts_;
};

}  // namespace

bool has_long_stood(const Docs& docs, const File& file, std::string_view text) {
  return contains(docs.view<OldTexts>().of(file), text);
}

bool has_passed_strict_builds(const Docs& docs, const Site* site, const File& file, std::string_view target,
                              const std::optional<Removal>& removal) {
  if (!site || (&file != site->config && !site->builds(file.path()))) return false;
  return (!removal || removal->state >= many_commits) && has_long_stood(docs, file, target) && is_built_strictly(*site);
}

}  // namespace checkdocs::rules
