// Pages that as a whole are not about the present. Their paths tell, their titles, their openings or their outlines.

#include <map>

#include "base/regex.h"
#include "base/strings.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

bool has_record_path(std::string_view path) {
  static const Regex name(
      // What changed, and who changed it.
      R"((^|/)((\w+[-_])?change[-_]?logs?\b[^/]*|((api|breaking)[-_])?changes|(version[-_]?)?history|(\d+-)?news|releases|whats[-_]?new[^/]*|)"
      R"((\w+[-_])?release[-_]?(notes?|logs?)[^/]*|relnotes|newsfragments|\.changeset|announce(ments?)?|blogs?|_?posts|)"
      R"((release[-_]?|v)?\d+\.\d+[^/]*|release/[^/]*\d[._]\d[^/]*|[^/]*20[12]\d-?[01]\d(-?[0-3]\d)?([-_][^/]*)?|)"
      R"(new[-_](and[-_]noteworthy|in[-_]v?\d)[^/]*|authors|credits|thanks|acknowledge?ments|)"
      // How to leave the past.
      R"(upgrad(e|ing)([-_](notes|from[^/]*|to[^/]*|v?\d[^/]*))?|([\w-]+[-_])?upgrad(e|ing)[-_]guides?|\w+_and_upgrading|)"
      R"((\w+[-_])?migrat(ion|ing|e[-_](from|to))[^/]*|switching[-_]to[-_]v?\d[^/]*|porting[^/]*|\w*\d[-_]to[-_]v?\d[^/]*|)"
      // What is kept of it.
      R"(([^/]*[^a-z/])?(old|legacy)[-_ ](api|docs?)\b[^/]*|(\w+[-_])?deprecations?|deprecated|obsolete|(\w+[-_])?archive[ds]?|old[-_]readme|readme[-_.]old|)"
      R"(versioned_docs|((bench(marks?)?|bm|perf)[-_/]results)|)"
      // What was said and found along the way.
      R"([^/]*[-_]talk|(talks?|slides|presentations)/[^/]+|joss([-_]?paper)?|paper|)"
      R"(transcripts?([-_][^/]*)?|post-?mortems?|(\w+[-_])?(work|dev|progress|session)[-_]?log|[\w-]+-(plan|inventory)|(dev\w*|design)/([^/]*[-_])?(analysis|audit|plan|research)|)"
      // What is yet to be.
      R"(roadmap|todos?|ideas|backlog|wish[-_]?list|rfcs?|proposals?|peps|adrs?|decisions|plans|(\wep|rfc|adr)[-_]?\d+[^/]*|\w+[ei]ps?/\d{4}-[^/]*|\w+ep-\d{4}|_template)"
      R"()(/|\.[^/]*$))");
  return name.is_in(lower(path));
}

// A page that is named after a standard may be the reference of its implementation.
bool is_reference(const Document& document) {
  return std::ranges::any_of(document.blocks, [](const Block& block) {
    return block.kind == Block::Kind::directive &&
           is_one_of(block.name, {"autoclass", "autofunction", "automodule", "mkdocstrings"});
  });
}

bool is_named_after_a_standard(std::string_view path) {
  static const Regex name(R"((?i)(^|/)(rfc|pep)[-_]?\d+\.\w+$)");
  return name.is_in(path);
}

bool has_record_title(const Document& document) {
  static const Regex title(
      R"((?i)^\W*(change ?log|(api|breaking) changes|release notes|release history|what.?s new|migrating|migrate (from|to)|upgrading (from|to)|)"
      R"(rfc\b|proposal\b|design proposal)|\b(upgrade|migration|porting) guide\W*$|^\W*(upgrade|migration|porting) guide|)"
      R"([(\[](deprecated|obsolete|archived|outdated|legacy)[)\]])");
  const auto heading = std::ranges::find(document.blocks, Block::Kind::heading, &Block::kind);
  return heading != document.blocks.end() && title.is_in(heading->text.view());
}

// A proposal opens with its status, a note or a release with its date, and an abandoned page with a warning.
bool opens_as_record(const Document& document) {
  constexpr size_t opening_blocks = 12;
  constexpr size_t opening_bytes = 400;
  static const Regex notice(
      R"((?im)^\W*(status\W+(draft|proposed|proposal|awaiting|in progress|shipped|accepted|rejected|superseded|withdrawn|final)\b|(start|release) date:|generated\W+20\d\d-)|)"
      R"(^(?-i:Date): 20\d\d-|^20\d\d-\d\d-\d\d\. |\bthis (plugin|extension|module|feature|api|check|rule) (has been|was) removed\b|)"
      R"(\bth(is|ese) (page|document|documentation|docs|guide|tutorial) (is|are|has been) (now |partly |partially )?)"
      R"((deprecated|obsolete|outdated|out.of.date|archived|superseded|no longer (maintained|updated|accurate)))"
      R"(|\bthis is (the|an?) (archived?|outdated|old|legacy|historical) (\w+ )?(documentation|document|docs|page|guide))"
      R"(|^\W*this (paper|proposal|rfc) (\w+ )?(proposes|outlines|suggests)|\bto implement in (the )?future)"
      R"(|\b(information|page|document) may (not be\s+up.to.date|be\s+(outdated|out.of.date)))"
      R"(|\b(kept|retained|preserved) (here )?(only )?for (historical|posterity))");
  std::string opening;
  for (size_t id = 0; id < std::min(opening_blocks, document.blocks.size()); ++id) {
    const Block& block = document.blocks[id];
    if (block.is_prose() || block.kind == Block::Kind::front_matter)
      opening.append(block.text.view().substr(0, opening_bytes)).append("\n");
  }
  return notice.is_in(opening);
}

// A plan weighs what to do, and a log has a version or a date in most of its top headings.
bool has_record_outline(const Document& document) {
  static const Regex deliberation(
      R"((?i)^[\W\d]*(non-goals|out of scope|open questions|acceptance criteria|success criteria|risks|milestones|)"
      R"((\w+ )?decisions)\b)");
  static const Regex release(R"((?i)^\W*((\w+ ){0,3}v?\d+\.\d+(\.\d+)?\W*(\(.*| - .*)?$|(\w+ )?20\d\d-\d\d-\d\d))");
  constexpr size_t fewest_deliberations = 2;
  constexpr size_t fewest_releases = 4;
  StringSet deliberations;
  std::map<size_t, std::pair<size_t, size_t>> releases_and_all;  // by level
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::heading) continue;
    if (const Match topic = deliberation.find(block.text.view())) deliberations.insert(lower(topic[1]));
    auto& [releases, all] = releases_and_all[static_cast<size_t>(block.level)];
    releases += release.is_in(block.text.view()) ? 1 : 0;
    ++all;
  }
  const auto top = std::ranges::find_if(releases_and_all, [](const auto& level) { return level.second.second > 1; });
  const auto [releases, all] = top == releases_and_all.end() ? std::pair<size_t, size_t>() : top->second;
  return deliberations.size() >= fewest_deliberations || (releases >= fewest_releases && releases * 4 >= all * 3);
}

}  // namespace

bool is_record_page(std::string_view path, const Document& document) {
  if (is_named_after_a_standard(path) && is_reference(document)) return false;
  return has_record_path(path) || has_record_title(document) || opens_as_record(document) ||
         has_record_outline(document);
}

}  // namespace checkdocs
