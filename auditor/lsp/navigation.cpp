#include "lsp/navigation.h"

#include "code/definitions.h"
#include "engine/references.h"
#include "graph/resolver/resolver.h"
#include "reports/markdown_text.h"
#include "reports/wording.h"

namespace checkdocs::lsp {
namespace {

constexpr size_t most_lines_shown = 24;
constexpr size_t longest_line_shown = 400;

// The narrowest first. A cursor just after a word is still on it.
std::vector<const Judgement*> judgements_at(const Audit& audit, const File& file, size_t offset) {
  std::vector<const Judgement*> found;
  for (const auto& run : audit.runs) {
    for (const auto& judgement : run.judgements) {
      const auto& [owner, span] = judgement.place;
      if (owner == &file && !span.empty() && span.begin <= offset && offset <= span.end) found.push_back(&judgement);
    }
  }
  std::ranges::stable_sort(found, {}, [](const Judgement* judgement) { return judgement->place.span.size(); });
  return found;
}

// The target's line, and the next ones until its round and square brackets close.
std::string declaration_at(Place target) {
  const Text& text = target.file->text();
  const size_t first = target.line();
  const auto indent = text.line(first).substr(0, text.line(first).find_first_not_of(" \t"));
  std::vector<std::string_view> lines;
  std::ptrdiff_t depth = 0;
  do {
    const auto line = text.line(first + lines.size());
    for (const char c : line) depth += contains("([", c) ? 1 : contains(")]", c) ? -1 : 0;
    lines.push_back(without_prefix(line, indent).substr(0, longest_line_shown));
  } while (depth > 0 && lines.size() < most_lines_shown && first + lines.size() <= text.line_count());
  return join(lines, "\n");
}

std::string_view fence_name(Language language) {
  switch (language) {
    case Language::python:
      return "python";
    case Language::cpp:
      return "cpp";
    case Language::shell:
      return "sh";
    case Language::cmake:
      return "cmake";
    case Language::toml:
      return "toml";
    case Language::yaml:
      return "yaml";
    default:
      return "text";
  }
}

std::string show_target(Place target) {
  if (target.span.end == 0) return markdown_text(target.file->path());
  const std::string code = declaration_at(target);
  std::string fence = "```";
  while (contains(code, fence)) fence += '`';
  return fmt::format("{0}{1}\n{2}\n{0}\n\n{3}", fence, fence_name(target.file->language()), code,
                     markdown_text(fmt::format("{}:{}", target.file->path(), target.line())));
}

std::vector<std::string> paragraphs_of(const Verdict& verdict) {
  std::vector<std::string> paragraphs;
  if (verdict.target) paragraphs.push_back(show_target(verdict.target));
  const bool speaks = verdict.outcome == Verdict::Outcome::drifted || !verdict.evidence.empty();
  if (speaks && !verdict.message.empty()) paragraphs.push_back(markdown_text(verdict.message));
  for (const auto& evidence : verdict.evidence) paragraphs.push_back(markdown_text(describe(evidence)));
  return paragraphs;
}

std::string_view word_at(std::string_view text, size_t offset) {
  size_t begin = offset;
  size_t end = offset;
  while (begin > 0 && is_word_char(text[begin - 1])) --begin;
  while (end < text.size() && is_word_char(text[end])) ++end;
  return text.substr(begin, end - begin);
}

// Empty unless the word is the name in a definition.
std::string name_defined_at(const Codebase& code, const File& file, Span word) {
  const bool is_python = file.language() == Language::python;
  if (!is_python && file.language() != Language::cpp) return {};
  using Named = std::pair<const Definition*, std::string>;
  std::vector<Named> pending{{&file.facts(read_definitions).top, code.view<Resolver>().module_of(file)}};
  while (!pending.empty()) {
    auto [definition, name] = std::move(pending.back());
    pending.pop_back();
    // A binding's users know it by its module's name, not by its C++ namespace.
    if (definition->name_span == word) return definition->is_bound ? "" : name;
    for (const Definition& member : definition->members) {
      const char* separator = name.empty() || member.name.empty() ? "" : is_python ? "." : "::";
      pending.emplace_back(&member, name + separator + member.name);
    }
  }
  return {};
}

}  // namespace

std::optional<Explanation> explain_claim(const Judged& judged, const File& file, size_t offset) {
  Place place;
  std::vector<std::string> paragraphs;
  for (const Judgement* judgement : judgements_at(judged.audit, file, offset)) {
    for (auto& paragraph : paragraphs_of(judgement->verdict)) {
      if (!place) place = judgement->place;
      if (!holds(paragraphs, paragraph)) paragraphs.push_back(std::move(paragraph));
    }
  }
  return place ? std::optional(Explanation{place, join(paragraphs, "\n\n")}) : std::nullopt;
}

std::vector<Place> targets_of_claim(const Judged& judged, const File& file, size_t offset) {
  for (const Judgement* judgement : judgements_at(judged.audit, file, offset)) {
    if (judgement->verdict.target) return {judgement->verdict.target};
  }
  return {};
}

std::vector<Place> mentions_of(const Project& project, const File& file, size_t offset) {
  const auto word = word_at(file.text().view(), offset);
  if (word.empty()) return find_references(*project.docs, file.path());
  const std::string qualified = name_defined_at(*project.code, file, file.text().span_of(word));
  return find_references(*project.docs, qualified.empty() ? word : qualified);
}

}  // namespace checkdocs::lsp
