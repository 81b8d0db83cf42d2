#include "graph/project/page_subject.h"

#include "base/path.h"
#include "base/regex.h"

namespace checkdocs {
namespace {

const Regex& manual_folder() {
  static const Regex folder(R"((?i)(^|/)(docs?|docs_src|documentation|website|site|manual)(/|$))");
  return folder;
}

}  // namespace

bool is_setup_page(const File& page, std::string_view folder) {
  static const Regex setup_name(
      R"((?i)(install|contribut|develop|dev[-_]|build(ing)?($|[-_]from)|getting[-_]?started|get[-_]started|quick[-_]?start|intro|)"
      R"(requirements|prereq|dependencies|hacking|releas|.*instructions).*)");
  static const Regex side_topic(
      R"((?i)(^|/)(tutorials?|examples?|patterns|recipes|how-?to\w*|extensions?|plugins?|skills)(/|$))");
  const auto home = is_within(page.path(), folder) ? trim_left(folder_of(page.path()).substr(folder.size()), "/")
                                                   : folder_of(page.path());
  const auto stem = stem_of(page.path());
  if (is_one_of(home, {"", ".github"})) return true;
  if (!manual_folder().is_in(home) || side_topic.is_in(home)) return false;
  const bool is_front_page = is_one_of(lower(stem), {"index", "readme"}) &&
                             is_one_of(name_of(home), {"doc", "docs", "source", "src", "documentation"});
  return is_front_page || setup_name.is_all_of(stem) || setup_name.is_all_of(name_of(home));
}

bool is_contributor_page(const File& page) {
  static const Regex name(
      R"((?i:contribut|develop|hacking|releasing|maintain|(^|/)(dev[-_/.]|internals?/|release(\.\w+$|/)|\.\w)))"
      R"(|(^|/)(AGENTS|CLAUDE|GEMINI)\.md$|^(?i:(build|install|test)[^/]*)$)");
  return name.is_in(page.path());
}

bool is_beside_code(const File& page) {
  return !manual_folder().is_in(folder_of(page.path())) || page.role() == Role::test;
}

bool is_design_page(const File& page) {
  static const Regex design(R"((?i)(^|/)(designs?([-_]?(docs?|notes))?|specs?|drafts?)/|(^|[-_/])design\.\w+$)");
  return is_doc(page.language()) && design.is_in(page.path());
}

}  // namespace checkdocs
