#include "config/term.h"

#include "base/glob.h"
#include "config/setting.h"

namespace checkdocs {

Term read_term(const Setting& entry, std::vector<std::string> own_keys) {
  own_keys.insert(own_keys.end(), {"section", "severity", "only-new", "optional", "why", "fix"});
  entry.allow_keys(own_keys);
  return {.origin = entry.origin(),
          .section = entry["section"].text(),
          .severity = entry["severity"].severity(),
          .only_new = entry["only-new"].flag(),
          .is_optional = entry["optional"].flag(),
          .why = entry["why"].text(),
          .fix = entry["fix"].text()};
}

bool FileChoice::selects(std::string_view path) const {
  return (globs.empty() || globs_select(globs, path)) && !globs_select(except, path);
}

FileChoice read_file_choice(const Setting& entry) { return {entry["files"].texts(), entry["except-files"].texts()}; }

}  // namespace checkdocs
