#include "rules/names/typing_errors.h"

#include <map>

#include "base/parallel.h"
#include "graph/word_index.h"

namespace checkdocs::rules {
namespace {

using Errors = std::map<const File*, std::vector<const TypingError*>>;

Errors errors_of(const Context& context, TypingError::Kind kind) {
  Errors errors;
  if (!context.code.view<WordIndex>().is_complete()) return errors;
  const auto add = [&](const std::vector<TypingError>& found) {
    for (const TypingError& error : found) {
      if (error.kind == kind) errors[error.word.file].push_back(&error);
    }
  };
  const auto& in_pages = context.docs.view<TypingErrors>();
  for (const auto* found : parallel_map(context.pages, [&](const File* page) { return &in_pages.in(*page); }))
    add(*found);
  add(context.code.view<DocstringTypingErrors>().all);
  return errors;
}

}  // namespace

void add_typing_errors(const Context& context, TypingError::Kind kind, Ledger& judged, Ledger& ledger) {
  Errors errors = errors_of(context, kind);
  for (auto& [place, subject, verdict] : judged.take_judgements()) {
    auto* here = lookup(errors, place.file);
    const auto is_inside = [span = place.span](const TypingError* error) { return span.overlaps(error->word.span); };
    if (here && verdict.outcome == Verdict::Outcome::drifted) std::erase_if(*here, is_inside);
    if (!here || std::ranges::none_of(*here, is_inside)) ledger.record(place, subject, std::move(verdict));
  }
  for (const auto& [file, here] : errors) {
    for (const TypingError* error : here) {
      const Place real = context.code.view<WordIndex>().place_of(error->meant);
      ledger.record(
          error->word, error->token,
          drifted("`{}` is mistyped", error->token)
              .because(fmt::format("the code has `{}`, and never `{}`", error->meant, error->word.text()), real)
              .replace_with(error->meant));
    }
  }
}

}  // namespace checkdocs::rules
