// The docs ask for a release of Python, CMake or a dependency that the packaging and build files rule out.
#include "base/path.h"
#include "base/regex.h"
#include "code/versions.h"
#include "graph/project/classifiers.h"
#include "graph/project/cmake.h"
#include "graph/project/page_subject.h"
#include "graph/project/past_requirements.h"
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
      // The tools that build a manual are not what its pages are about. Beside their list, they are only if the
      // project itself has no need of them.
      const bool is_for_manual = !is_own && !folder.empty() && !is_beside_code(page) &&
                                 (folder != folder_of(page.path()) || (depth < folder.size() && !nearest.empty()));
      const size_t own_depth = is_within(page.path(), folder) ? folder.size() : 0;
      if (is_for_manual || own_depth < depth) continue;
      if (std::exchange(depth, own_depth) < own_depth) nearest.clear();
      nearest.push_back(&requirement);
    }
  };
  if (package) consider(package->requirements, true);
  // An installer refuses what the package rules out, whatever the build behind it would accept.
  if (nearest.empty() || name != "python" || !is_within(page.path(), package->folder))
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

// The requirement with the lowest floor. A lock file says what was tested, not what is needed.
const Declared* loosest_of(const Requirements& requirements) {
  const auto floor_of = [](const Declared* one) { return parse_version(Constraint(one->value).floor()); };
  const Declared* loosest = nullptr;
  for (const Declared* one : requirements) {
    if (floor_of(one).empty()) continue;
    if (Constraint(one->value).is_pin() && one->place.file->language() == Language::other) continue;
    if (!loosest || floor_of(one) < floor_of(loosest)) loosest = one;
  }
  return loosest;
}

// That of an extra, of the tests or of the tools: the project itself may do with less.
bool is_side_requirement(const Codebase& code, const File& page, const Declared& requirement) {
  static const Regex side_file(
      R"((?i)(^|[^a-z])(dev\w*|tests?|testing|ci|docs?|lint|optional|extras?|examples?|bench\w*)[^a-z])");
  // Contributors install them all.
  if (is_contributor_page(page)) return false;
  const Package* package = code.view<Packaging>().around(page.path());
  const auto is_it = [&](const Declared& one) { return &one == &requirement; };
  if (package && std::ranges::any_of(package->optional, is_it)) return true;
  const File& file = *requirement.place.file;
  const auto way =
      is_within(file.path(), folder_of(page.path())) ? file.path().substr(folder_of(page.path()).size()) : file.path();
  return file.language() == Language::other && contains(file.path(), "requirements") && side_file.is_in(way);
}

// The commit that wrote the version, if that was then the project's floor.
std::optional<Commit> written_as_floor(const Codebase& code, const File& page, const StatedVersion& stated,
                                       const Declared& today) {
  const Version version = parse_version(stated.version.view());
  const auto past = requirements_when_written({&page, stated.words}, today, code);
  const auto agrees = [&](const std::string& constraint) { return Constraint(constraint).is_floor(version); };
  if (!past || past->constraints.empty() || !std::ranges::all_of(past->constraints, agrees)) return std::nullopt;
  return past->commit;
}

Verdict judge(const Codebase& code, const File& page, const StatedVersion& stated, const Requirements& requirements) {
  using Ground = StatedVersion::Ground;
  const Version version = parse_version(stated.version.view());
  for (const Declared* one : requirements) {
    if (Constraint(one->value).is_floor(version)) return verified(one->place);
  }
  const Declared* loosest = loosest_of(requirements);
  if (!loosest) return unknown("nothing sets its least version");
  const Constraint constraint(loosest->value);
  const bool is_older = constraint.rules_out(version);
  Verdict undecided = unknown(is_older ? "it may be about something else" : "the requirement allows it");

  const auto& path = loosest->place.file->path();
  const Package* package = code.view<Packaging>().around(page.path());
  const bool is_about_it = is_setup_page(page, folder_of(path)) || (package && is_setup_page(page, package->folder));
  const bool is_claim = stated.ground != Ground::remark && (stated.ground != Ground::listed || is_about_it);
  // Anywhere else, a remark is as likely to be about a feature of that release, or about the reader's own project.
  if (!(is_older ? is_about_it || stated.ground != Ground::remark : is_claim)) return undecided;

  Verdict verdict =
      drifted("`{}` is {}", subject_of(stated, requirements),
              is_older ? "older than the project allows" : "newer than the project needs")
          .because(fmt::format("{} requires {} {}", path, stated.name, loosest->value), loosest->place)
          .fixed_by(fmt::format("Write `{}`", is_older ? constraint.floor_above(version) : constraint.floor()));
  const auto has_no_floor = [](const Declared* one) { return Constraint(one->value).floor().empty(); };
  if (is_claim && is_older && std::ranges::none_of(requirements, has_no_floor) &&
      !is_side_requirement(code, page, *loosest))
    return verdict;
  const auto commit = written_as_floor(code, page, stated, *loosest);
  if (!commit) return undecided;
  return std::move(verdict).because(fmt::format("it was the least version when this was written, on {}", commit->date));
}

// Where a page gives the releases of Python that are supported, and the package's classifiers give others.
void compare_with_classifiers(const Codebase& code, const File& page, const StatedVersion& stated, bool has_floor,
                              Ledger& ledger) {
  const Package* package = code.view<Packaging>().around(page.path());
  if (!package || stated.ground == StatedVersion::Ground::remark || !is_setup_page(page, package->folder)) return;
  const auto& listed = classified_pythons(*package, code);
  // One or two may be a sample, or left from a template.
  constexpr size_t shortest_list = 3;
  if (listed.size() < shortest_list) return;
  const auto report = [&](const Excerpt& version, std::string_view fault, std::string_view end, const Declared& real) {
    const std::string subject = fmt::format("python={}", version.view());
    ledger.record(
        {&page, version.source()}, subject,
        drifted("`{}` is {}", subject, fault)
            .because(fmt::format("the classifiers in {} {} {}", real.place.file->path(), end, real.value), real.place)
            .fixed_by(fmt::format("Write `{}`", real.value)));
  };
  if (!has_floor && parse_version(stated.version.view()) < parse_version(listed.front().value))
    report(stated.version, "older than the project supports", "start at", listed.front());
  if (!stated.last.empty() && parse_version(stated.last.view()) < parse_version(listed.back().value))
    report(stated.last, "not the newest that the project supports", "go up to", listed.back());
}

// "Kiln requires Python 3.9" is of today, though the next sentence tells of older releases.
bool is_about_the_present(const File& page, const StatedVersion& stated) {
  const Document& document = page.document();
  const Stances& stances = page.facts(read_stances);
  const Block& block = document.blocks[stated.block];
  if (!stated.states_a_need) return stance_at(stances, document, block, stated.offset) == Stance::present;
  const auto is_present = [&](BlockId id) { return id == no_block || stances.of_block[id] == Stance::present; };
  return is_present(block.parent) && is_present(block.section);
}

// By its sentence, as in "Version 2.x requires ...", or by a heading above it: of releases that need not be this one.
bool is_about_a_release(const Document& document, const StatedVersion& stated) {
  static const Regex release(
      R"((?i)^\W*(version|release|v) ?\d+\.(x|\d+)\b|\b\d+\.x\b.*\b(requires?|needs?|supports?)\b)");
  static const Regex title(R"(\W*([\w-]+ )?v?\d+\.(x|\d+)(\.\w+)?\W*(\(.*)?)");
  const Block& block = document.blocks[stated.block];
  for (const Block* heading = document.at(block.section); heading; heading = document.at(heading->section)) {
    if (title.is_all_of(heading->text.view())) return true;
  }
  const size_t begin = block.is_prose() ? sentence_around(block, stated.offset).begin : stated.offset;
  return release.is_in(block.text.view({std::min(begin, stated.offset), stated.offset}));
}

// A section that tells which release needs what gives the older needs on purpose.
bool is_superseded(const Document& document, const StatedVersion& stated, const std::vector<StatedVersion>& all) {
  return std::ranges::any_of(all, [&](const StatedVersion& other) {
    return other.name == stated.name && (stated.names_a_release || other.names_a_release) &&
           document.blocks[other.block].section == document.blocks[stated.block].section &&
           parse_version(stated.version.view()) < parse_version(other.version.view());
  });
}

void run(const Context& context, Ledger& ledger) {
  const auto& names = context.code.view<Packaging>().names();
  context.each_page([&](const File& page) {
    const Document& document = page.document();
    if (is_record_page(page.path(), document)) return;
    const auto all = read_stated_versions(document, names);
    constexpr size_t most_compared = 200;
    for (const auto& stated : all) {
      const Requirements requirements = nearest_requirements(context.code, page, stated.name);
      const bool is_python = stated.name == "python";
      if ((requirements.empty() && !is_python) || !is_about_the_present(page, stated) ||
          is_about_a_release(document, stated))
        continue;
      Verdict verdict = requirements.empty() ? Verdict() : judge(context.code, page, stated, requirements);
      if (verdict.outcome == Verdict::Outcome::drifted &&
          (all.size() > most_compared ? stated.names_a_release : is_superseded(document, stated, all)))
        verdict = unknown("it is the need of an earlier release");
      if (is_python && verdict.outcome != Verdict::Outcome::drifted)
        compare_with_classifiers(context.code, page, stated, !requirements.empty(), ledger);
      if (!requirements.empty())
        ledger.record({&page, stated.version.source()}, subject_of(stated, requirements), std::move(verdict));
    }
  });
}

}  // namespace

extern const Rule version_mismatch{
    .id = "version-mismatch",
    .family = "api",
    .summary = "A required version is not the one that the packaging or build files ask for",
    .run = run};

}  // namespace checkdocs::rules
