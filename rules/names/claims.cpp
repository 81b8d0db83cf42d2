#include "rules/names/claims.h"

#include "base/path.h"
#include "graph/history/history.h"

namespace checkdocs::rules {

std::optional<bool> NameClaim::was_written_before(const Removal& removal, std::string_view word) const {
  const Timeline& timeline = *context.code.source().timeline;
  auto id = timeline.id_at(removal.state + 1, page.path());
  // A page that has moved since has usually kept its name.
  for (const auto& old_path : context.code.view<History>().removed_paths_ending_with(name_of(page.path()))) {
    if (id == "") id = timeline.id_at(removal.state + 1, old_path);
  }
  auto bytes = id && !id->empty() ? timeline.read(*id) : std::nullopt;
  if (!bytes) return std::nullopt;
  return find_word(Text(std::move(*bytes)).view(), word) != npos;
}

bool NameClaim::names_successor(const Removal& removal) const {
  const Block& block = claims.block_of(mention);
  return block.is_prose() && (find_word(claims.lead(mention), removal.successor) != npos ||
                              find_word(claims.trail(mention), removal.successor) != npos);
}

Place NameClaim::place_of(std::string_view part) const {
  // With an escape or entity in it, the mention's bytes are not the page's.
  if (mention.span.size() != mention.text.size()) return {&page, mention.span};
  const size_t begin = mention.span.begin + static_cast<size_t>(part.data() - mention.text.data());
  return {&page, {begin, begin + part.size()}};
}

void judge_mentions(const Context& context, Ledger& ledger, Mention::Kind kind,
                    std::optional<Verdict> (*judge)(const NameClaim&)) {
  context.each_page([&](const File& page) {
    const auto& claims = page.facts(read_name_claims);
    for (const auto& mention : claims.mentions()) {
      auto verdict = mention.kind == kind ? judge({mention, claims, page, context}) : std::nullopt;
      if (!verdict || (verdict->outcome == Verdict::Outcome::unknown && mention.form >= Mention::Form::word)) continue;
      if (mention.span.size() != mention.text.size()) verdict->replacements.clear();
      ledger.record({&page, mention.span}, mention.text, std::move(*verdict));
    }
  });
}

}  // namespace checkdocs::rules
