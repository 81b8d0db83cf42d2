#include "graph/project/provenance.h"

#include <algorithm>

#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

bool is_under(const File& file, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(split(folder_of(file.path()), "/"),
                             [&](std::string_view folder) { return is_one_of(folder, names); });
}

bool is_in_a_manual(const File& file) { return is_under(file, {"doc", "docs", "documentation"}); }

// Among the tests, only a README or the like is written for people.
bool is_test_input(const File& file) {
  if (is_under(file, {"fixtures", "__fixtures__", "testdata"})) return true;
  if (is_source(file.language()) && is_in_a_manual(file) && is_under(file, {"data"})) return true;
  if (is_doc(file.language()) && lower(stem_of(file.path())) != "readme" && !is_in_a_manual(file) &&
      is_under(file, {"bench", "benchmark", "benchmarks", "benchmarking", "fuzz", "fuzzing"}) &&
      is_under(file, {"samples", "inputs", "data", "corpus", "seeds"}))
    return true;
  if (file.role() != Role::test) return false;
  if (is_under(file, {"data", "test_data", "roots", "snapshots", "resources", "golden", "expected", "cases"}))
    return true;
  const auto stem = stem_of(file.path());
  // A manual may have a chapter on tests, but does not name its pages as a test names its files.
  static const Regex of_a_test(R"((?i)^test_\w+_(in|out)put$|[._](approved|received|expected|golden)$)");
  if (is_doc(file.language()) && of_a_test.is_in(stem)) return true;
  static const Regex for_people(R"((?i)readme|guide|how.?to|instructions|^testing$)");
  const bool is_for_people = std::ranges::none_of(stem, is_lower) || for_people.is_in(stem);
  return is_doc(file.language()) && !is_for_people && !is_in_a_manual(file);
}

// A manual may have a chapter on templates, and a page that is named like one may be copied as it is.
bool is_template(const File& file) {
  if (contains(file.path(), "{{") || is_under(file, {"_templates"})) return true;
  if (stem_of(file.path()) == "template" && is_under(file, {"examples"})) return true;
  const bool is_chapter =
      is_in_a_manual(file) && is_doc(file.language()) && !stem_of(file.path()).ends_with("template");
  if (is_under(file, {"templates", "template"}) && !is_chapter) return true;
  return contains(lower(file.path()), "template") && !is_in_a_manual(file) && contains(file.text().view(), "{%");
}

// Sphinx copies each page into the site that it builds, and some projects commit that site.
bool is_built_copy(const File& file) { return contains(file.path(), "_sources/") && is_under(file, {"_sources"}); }

}  // namespace

// Code in a folder of templates is as likely to be C++ templates.
bool is_specimen(const File& file) {
  return is_test_input(file) || (!is_source(file.language()) && (is_template(file) || is_built_copy(file)));
}

}  // namespace checkdocs
