// The docs ask for a release of Python, CMake or a dependency that the packaging and build files rule out.
#include "base/path.h"
#include "base/regex.h"
#include "code/versions.h"
#include "graph/project/cmake.h"
#include "graph/project/page_subject.h"
#include "prose/stance.h"
#include "prose/stated_versions.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

using Requirements = std::vector<const Declared*>;

// Of the requirements on a name, those whose files stand nearest above the page.
Requirements nearest_requirements(const Codebase& code, const File& page, std::string_view name) {
  const auto& packaging = code.view<Packaging>();
  const Package* package = packaging.around(page.path());
  Requirements nearest;
  size_t depth = 0;
  const auto consider = [&](const std::vector<Declared>& requirements, bool is_own) {
    for (const auto& requirement : requirements) {
      if (requirement.name != name) continue;
      auto folder = folder_of(requirement.place.file->path());
      if (is_one_of(name_of(folder), {"requirements", "cmake"})) folder = folder_of(folder);
      if (!is_within(page.path(), folder) && !is_own) continue;
      // The tools that build a manual are not what its pages are about.
      const bool is_for_manual =
          !is_own && !folder.empty() && folder != folder_of(page.path()) && !is_beside_code(page);
      const size_t own_depth = is_within(page.path(), folder) ? folder.size() : 0;
      if (is_for_manual || own_depth < depth) continue;
      if (std::exchange(depth, own_depth) < own_depth) nearest.clear();
      nearest.push_back(&requirement);
    }
  };
  if (package) consider(package->requirements, true);
  consider(code.view<CMakeFacts>().floors(), false);
  if (nearest.empty() && package) consider(package->optional, true);
  if (nearest.empty() || !is_setup_page(page) || !is_beside_code(page))
    consider(packaging.listed_requirements(), false);
  return nearest;
}

// In lower case, unless the docs and the packaging agree on a package's capitals.
std::string subject_of(const StatedVersion& stated, const Requirements& requirements) {
  const Place place = requirements.front()->place;
  const bool keeps_capitals = !is_one_of(stated.name, {"python", "cmake", "c++", "cuda"}) &&
                              lower(stated.written) == stated.name &&
                              contains(place.file->text().line(place.line()), stated.written);
  return fmt::format("{}={}", keeps_capitals ? stated.written : stated.name, stated.version.view());
}

Verdict judge(const Codebase& code, const File& page, const StatedVersion& stated, const Requirements& requirements) {
  const Version version = parse_version(stated.version.view());
  const Declared* loosest = nullptr;
  std::string floor;
  for (const Declared* requirement : requirements) {
    const Constraint constraint(requirement->value);
    if (constraint.is_floor(version)) return verified(requirement->place);
    if (!constraint.rules_out(version)) return unknown("the requirement allows it");
    // A lock file says what was tested, not what is needed.
    if (constraint.is_pin() && requirement->place.file->language() == Language::other) continue;
    if (!loosest || parse_version(constraint.floor_above(version)) < parse_version(floor)) {
      loosest = requirement;
      floor = constraint.floor_above(version);
    }
  }
  if (!loosest) return unknown("its version is only pinned");

  const auto& path = loosest->place.file->path();
  const Package* package = code.view<Packaging>().around(page.path());
  const bool is_about_it = is_setup_page(page, folder_of(path)) || (package && is_setup_page(page, package->folder));
  if (stated.ground == StatedVersion::Ground::listed && !is_about_it)
    return unknown("the page may be about something else");
  return drifted("`{}` is older than the project allows", subject_of(stated, requirements))
      .because(fmt::format("{} requires {} {}", path, stated.name, loosest->value), loosest->place)
      .fixed_by(fmt::format("Write `{}`", floor));
}

// "Version 2.x requires ...": of a line of releases, which need not be this one.
bool is_about_a_release(const Block& block, size_t offset) {
  static const Regex release(R"((?i)^\W*(version|release|v) ?\d+\.(x|\d+)\b|\b\d+\.x\b.*\b(requires?|needs?)\b)");
  return block.is_prose() &&
         release.is_in(block.text.view({std::min(sentence_around(block, offset).begin, offset), offset}));
}

void run(const Context& context, Ledger& ledger) {
  const auto& names = context.code.view<Packaging>().names();
  context.each_page([&](const File& page) {
    const Document& document = page.document();
    if (is_record_page(page.path(), document)) return;
    for (const auto& stated : read_stated_versions(document, names)) {
      const Requirements requirements = nearest_requirements(context.code, page, stated.name);
      if (requirements.empty() || stance_at(page.facts(read_stances), document, document.blocks[stated.block],
                                            stated.offset) != Stance::present)
        continue;
      if (is_about_a_release(document.blocks[stated.block], stated.offset)) continue;
      ledger.record({&page, stated.version.source()}, subject_of(stated, requirements),
                    judge(context.code, page, stated, requirements));
    }
  });
}

}  // namespace

extern const Rule version_mismatch{.id = "version-mismatch",
                                   .family = "api",
                                   .summary = "A required version is older than the packaging or build files allow",
                                   .run = run};

}  // namespace checkdocs::rules
