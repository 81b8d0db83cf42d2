#include "graph/names/translations.h"

#include "base/path.h"
#include "base/regex.h"

namespace checkdocs {

std::vector<const File*> originals_of(const File& page, const Files& files) {
  static const Regex language(
      R"((^|[/._-])(ar|bn|de|es|fa|fr|he|hi|id|it|ja|jp|ko|kr|nl|pl|pt|ru|tr|uk|vi|zh|cn)([-_][a-z]{2,4})?([/.]))");
  const std::string path = lower(page.path());
  const Match found = language.find(path);
  if (!found) return {};
  const auto at = static_cast<size_t>(found[0].data() - path.data());
  const std::string tail = page.path().substr(at + found[0].size());
  std::vector<const File*> originals;
  if (found[4] == ".") {
    if (const File* file = files.find(page.path().substr(0, at) + "." + tail)) originals.push_back(file);
    return originals;
  }
  // Each language's tree may have a folder of its own for its pages.
  for (const File* file : files.named(name_of(page.path()))) {
    const bool is_alike = path_ends_with(file->path(), contains(tail, '/') ? after(tail, "/") : tail);
    if (is_alike && !language.is_in(lower(file->path()))) originals.push_back(file);
  }
  return originals;
}

}  // namespace checkdocs
