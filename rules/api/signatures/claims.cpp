#include "rules/api/signatures/claims.h"

#include "base/spelling.h"
#include "code/definitions.h"
#include "graph/word_index.h"
#include "prose/stance.h"

namespace checkdocs::rules {

bool PageJudge::is_about_the_present(const Block& block, size_t offset) const {
  return stance_at(page.facts(read_stances), page.document(), block, offset) == Stance::present;
}

bool PageJudge::describes_a_port() const {
  bool has_other = false;
  for (const Block& block : page.document().blocks) {
    if (block.kind != Block::Kind::code) continue;
    const Language language = language_of_fence(block.name);
    if (language == Language::python || language == Language::cpp) return false;
    has_other |= is_one_of(lower(block.name), {"js",     "javascript", "ts",  "typescript", "java",  "kotlin", "scala",
                                               "csharp", "cs",         "c#",  "go",         "rust",  "ruby",   "php",
                                               "swift",  "dart",       "lua", "r",          "julia", "matlab"});
  }
  return has_other;
}

void PageJudge::record(const Comparison& comparison, std::string_view callee, const Excerpt& text, Span name,
                       bool is_sure) const {
  if (comparison.faults.empty()) ledger.record({&page, text.source(name)}, callee, verified(comparison.closest.place));
  for (const Fault& fault : comparison.faults) {
    const Place place{&page, text.source(fault.range.empty() ? name : fault.range)};
    Verdict verdict = verdict_of(fault, callee, comparison.closest);
    if (!is_sure) verdict.severity = Severity::warning;
    ledger.record(place, subject_of(fault, callee), std::move(verdict));
  }
}

std::vector<Signature> cpp_overloads(const Symbol& one, std::string_view name, const Context& context) {
  std::vector<Signature> signatures;
  for (const Symbol& function : cpp_declarations(one, name, context.code)) {
    if (function.kind != Symbol::Kind::function || !function.definition->has_parameters) return {};
    signatures.push_back({function.definition->parameters, function.place, function.definition});
  }
  return signatures;
}

std::optional<Signature> declared_signature(const Symbol& symbol) {
  const Definition* function = symbol.definition;
  if (function && symbol.kind == Symbol::Kind::type) function = function->member("__init__");
  if (!function || !function->has_parameters || function->is_bound) return std::nullopt;
  Signature signature{function->parameters, symbol.place, function};
  std::erase_if(signature.parameters, [](const Parameter& one) { return is_one_of(one.name, {"self", "cls"}); });
  return signature;
}

bool is_distinctive(std::string_view name, const Context& context) {
  constexpr size_t most_definers = 4;
  return name_parts(name).size() > 1 &&
         context.code.view<WordIndex>().files_with(name, use::definition).size() <= most_definers;
}

}  // namespace checkdocs::rules
