#include "graph/project/classifiers.h"

#include <algorithm>

#include "base/path.h"
#include "base/regex.h"
#include "code/versions.h"

namespace checkdocs {
namespace {

struct Classifiers {
  std::vector<Declared> pythons;
};

Classifiers read_classifiers(const File& file) {
  static const Regex line(R"((?m)^[^#\n]*Programming Language :: Python :: (\d\.\d+)\b)");
  Classifiers found;
  for (const Match& match : line.find_all(file.text().view()))
    found.pythons.push_back({"python", std::string(match[1]), {&file, file.text().span_of(match[1])}});
  std::ranges::stable_sort(found.pythons, {}, [](const Declared& one) { return parse_version(one.value); });
  return found;
}

}  // namespace

const std::vector<Declared>& classified_pythons(const Package& package, const Codebase& code) {
  static const std::vector<Declared> none;
  for (const auto* name : {"pyproject.toml", "setup.cfg", "setup.py"}) {
    const File* file = code.files().find(join_path(package.folder, name));
    if (file && !file->facts(read_classifiers).pythons.empty()) return file->facts(read_classifiers).pythons;
  }
  return none;
}

}  // namespace checkdocs
