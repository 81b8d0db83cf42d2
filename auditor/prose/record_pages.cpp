// Pages that as a whole are not about the present. Their paths tell, or their titles, or the way that they open.

#include "base/regex.h"
#include "base/strings.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

bool has_record_path(std::string_view path) {
  static const Regex name(
      // What changed, and who changed it.
      R"((^|/)((\w+[-_])?change[-_]?logs?\b[^/]*|changes|history|news|releases|whats[-_]?new[^/]*|)"
      R"((\w+[-_])?release[-_]?(notes?|logs?)[^/]*|relnotes|newsfragments|\.changeset|announce(ments?)?|blogs?|_?posts|)"
      R"((release[-_]?|v)?\d+\.\d+[^/]*|release/[^/]*\d[._]\d[^/]*|[^/]*20[12]\d-?[01]\d(-?[0-3]\d)?([-_][^/]*)?|)"
      R"(authors|credits|thanks|)"
      // How to leave the past.
      R"(upgrad(e|ing)([-_](notes|from[^/]*|to[^/]*|v?\d[^/]*))?|([\w-]+[-_])?upgrad(e|ing)[-_]guides?|\w+_and_upgrading|)"
      R"((\w+[-_])?migrat(ion|ing|e[-_](from|to))[^/]*|porting[^/]*|)"
      // What is kept of it.
      R"(([^/]*[^a-z/])?(old|legacy)[-_ ](api|docs?)\b[^/]*|(\w+[-_])?deprecations?|deprecated|obsolete|archive[ds]?|)"
      R"(versioned_docs|((bench(marks?)?|bm|perf)[-_/]results)|)"
      // What is yet to be.
      R"(roadmap|todos?|ideas|backlog|wish[-_]?list|rfcs?|proposals?|peps|adrs?|decisions|plans|(\wep|rfc|adr)[-_]?\d+[^/]*|\w+[ei]ps?/\d{4}-[^/]*|\w+ep-\d{4}|_template)"
      R"()(/|\.[^/]*$))");
  return name.is_in(lower(path));
}

bool has_record_title(const Document& document) {
  static const Regex title(
      R"((?i)^\W*(change ?log|release notes|release history|what.?s new|migrating|migrate (from|to)|upgrading (from|to)|)"
      R"(rfc\b|proposal\b|design proposal)|\b(upgrade|migration|porting) guide\W*$|^\W*(upgrade|migration|porting) guide|)"
      R"([(\[](deprecated|obsolete|archived|outdated|legacy)[)\]])");
  const auto heading = std::ranges::find(document.blocks, Block::Kind::heading, &Block::kind);
  return heading != document.blocks.end() && title.is_in(heading->text.view());
}

// A proposal opens with its status, a release's notes with their date, and an abandoned page with a warning.
bool opens_as_record(const Document& document) {
  constexpr size_t opening_blocks = 12;
  constexpr size_t opening_bytes = 400;
  static const Regex notice(
      R"((?im)^\W*(status\W+(draft|proposed|proposal|accepted|rejected|superseded|withdrawn|final)\b|(start|release) date:)|)"
      R"(\bth(is|ese) (page|document|documentation|docs|guide|tutorial) (is|are|has been) (now |partly |partially )?)"
      R"((deprecated|obsolete|outdated|out.of.date|archived|superseded|no longer (maintained|updated|accurate)))"
      R"(|\bthis is (the|an?) (archived?|outdated|old|legacy|historical) (\w+ )?(documentation|document|docs|page|guide))"
      R"(|^\W*this (paper|proposal|rfc) (\w+ )?(proposes|outlines|suggests)|\bto implement in (the )?future)"
      R"(|\b(kept|retained|preserved) (here )?(only )?for (historical|posterity))");
  std::string opening;
  for (size_t id = 0; id < std::min(opening_blocks, document.blocks.size()); ++id) {
    const Block& block = document.blocks[id];
    if (block.is_prose() || block.kind == Block::Kind::front_matter)
      opening.append(block.text.view().substr(0, opening_bytes)).append("\n");
  }
  return notice.is_in(opening);
}

}  // namespace

bool is_record_page(std::string_view path, const Document& document) {
  return has_record_path(path) || has_record_title(document) || opens_as_record(document);
}

}  // namespace checkdocs
