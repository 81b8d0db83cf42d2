#include "rules/links/builds.h"

#include "graph/site/generated.h"

namespace checkdocs::rules {
namespace {

constexpr size_t many_commits = 50;

}  // namespace

bool has_long_stood(const Codebase& code, const File& file, std::string_view text) {
  const Timeline& timeline = *code.source().timeline;
  if (timeline.length(many_commits + 1) <= many_commits) return false;
  const std::string id = timeline.id_at(many_commits, file.path()).value_or("");
  return !id.empty() && contains(timeline.read(id).value_or(""), text);
}

bool has_passed_strict_builds(const Codebase& code, const Site* site, const File& file, std::string_view target,
                              const std::optional<Removal>& removal) {
  if (!site || (&file != site->config && !site->builds(file.path()))) return false;
  return (!removal || removal->state >= many_commits) && has_long_stood(code, file, target) && is_built_strictly(*site);
}

}  // namespace checkdocs::rules
