#include "graph/file_language.h"

#include "base/path.h"
#include "base/strings.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

bool is_text_page(const Snapshot& snapshot, std::string_view path) {
  const auto name = name_of(path);
  if (!name.ends_with(".txt") || contains(name, "requirements") || name == "robots.txt") return false;
  for (auto folder = folder_of(path); !folder.empty() && !name_of(folder).starts_with('_');
       folder = folder_of(folder)) {
    const auto has = [&](std::string_view file) { return find_entry(snapshot, join_path(folder, file)) != nullptr; };
    if (has("conf.py")) return has("index.txt") && !has("index.rst");
  }
  return false;
}

}  // namespace

Language language_in(const Snapshot& snapshot, const Entry& entry) {
  if (entry.kind != Entry::Kind::file) return Language::other;
  const Language language = language_of_path(entry.path);
  return language == Language::other && is_text_page(snapshot, entry.path) ? Language::rst : language;
}

}  // namespace checkdocs
