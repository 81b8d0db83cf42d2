#include "base/glob.h"

#include <fnmatch.h>

#include "base/path.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

bool component_matches(std::string_view pattern, std::string_view name) {
  if (pattern.find_first_of("*?[\\") == npos) return pattern == name;
  return fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), 0) == 0;
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view path) {
  // Backtracking to the last `**` alone is enough, and keeps the cost quadratic at worst.
  bool can_retry = false;
  std::string_view retry_pattern;
  std::string_view retry_path;
  while (!path.empty()) {
    const auto component = before(pattern, "/");
    if (component == "**") {
      pattern = retry_pattern = after(pattern, "/");
      retry_path = path;
      can_retry = true;
    } else if (!pattern.empty() && component_matches(component, before(path, "/"))) {
      pattern = after(pattern, "/");
      path = after(path, "/");
    } else if (can_retry) {
      pattern = retry_pattern;
      path = retry_path = after(retry_path, "/");
    } else {
      return false;
    }
  }
  return pattern.empty();
}

bool globs_select(const std::vector<std::string>& patterns, std::string_view path) {
  for (const auto& written : patterns) {
    const auto pattern = without_suffix(written, "/");
    const bool anchored = contains(pattern, '/');
    const auto rooted = without_prefix(without_prefix(pattern, "./"), "/");
    for (auto part = path; !part.empty(); part = folder_of(part)) {
      if (anchored ? glob_matches(rooted, part) : component_matches(pattern, name_of(part))) return true;
    }
  }
  return false;
}

bool is_glob(std::string_view text) { return text.find_first_of("*?[") != npos; }

}  // namespace checkdocs
