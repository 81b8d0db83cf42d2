#include "base/glob.h"

#include <fnmatch.h>

#include "base/path.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

bool is_special(char c) { return c == '*' || c == '?' || c == '[' || c == ']' || c == '\\'; }

// The plain text at either end of a pattern rules out nearly every path, at a fraction of the cost of matching.
bool starts_alike(std::string_view pattern, std::string_view text) {
  const auto [wanted, found] = std::ranges::mismatch(pattern, text);
  return wanted == pattern.end() || std::any_of(pattern.begin(), wanted + 1, is_special);
}

std::string_view plain_end(std::string_view pattern) {
  const auto last = std::find_if(pattern.rbegin(), pattern.rend(), [](char c) { return is_special(c) || c == '/'; });
  return {last.base(), pattern.end()};
}

bool component_matches(std::string_view pattern, std::string_view name) {
  const auto end = plain_end(pattern);
  if (end.size() == pattern.size()) return pattern == name;
  if (!name.ends_with(end) || !starts_alike(pattern, name)) return false;
  return fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), 0) == 0;
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view path) {
  if (!starts_alike(pattern, path) && !pattern.ends_with('/')) return false;
  if (!path.ends_with(plain_end(pattern)) && !path.ends_with('/')) return false;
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
    if ((anchored && !starts_alike(rooted, path)) || !contains(path, plain_end(rooted))) continue;
    for (auto part = path; !part.empty(); part = folder_of(part)) {
      if (anchored ? glob_matches(rooted, part) : component_matches(pattern, name_of(part))) return true;
    }
  }
  return false;
}

bool is_glob(std::string_view text) { return text.find_first_of("*?[") != npos; }

}  // namespace checkdocs
