#include "rules/names/claims.h"

namespace checkdocs::rules {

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
