#include "graph/site/translations.h"

#include "base/path.h"
#include "base/regex.h"

namespace checkdocs {
namespace {

size_t shared_tail(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

}  // namespace

bool is_language_code(std::string_view name) {
  static const Regex code(
      "(?i)(?:ar|az|bg|bn|ca|cn|cs|da|de|el|en|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|ms|nl|no|pl|pt|ro|ru|sk|sr|sv|"
      "ta|te|th|tr|tw|uk|ur|vi|zh)(?:[-_](?:[a-z]{2}|han[st]))?");
  return code.is_all_of(name);
}

bool is_translated(std::string_view path) {
  return std::ranges::any_of(split(folder_of(path), "/"), [](std::string_view folder) {
    return !folder.starts_with("en") && is_language_code(folder);
  });
}

const File* original_of(const File& page, const Files& files) {
  if (!is_translated(page.path())) return nullptr;
  // Of the pages that end alike, the one in the fewest other folders.
  const auto likeness = [&](const File* file) {
    return std::pair(shared_tail(page.path(), file->path()), npos - file->path().size());
  };
  const File* best = nullptr;
  for (const File* namesake : files.named(name_of(page.path()))) {
    if ((!best || likeness(namesake) > likeness(best)) && !is_translated(namesake->path())) best = namesake;
  }
  return best;
}

const File* version_for(const File& page, const File& other, const Files& files) {
  const auto language = suffix_of(stem_of(page.path()));
  if (language.empty() || !is_language_code(language.substr(1))) return nullptr;
  const auto suffix = suffix_of(other.path());
  const auto name = without_suffix(without_suffix(other.path(), suffix), ".en");
  return files.find(std::string(name).append(language).append(suffix));
}

}  // namespace checkdocs
