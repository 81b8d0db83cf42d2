#include "prose/framing.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "base/strings.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;

constexpr std::string_view other_languages =
    R"((?:rust|java|kotlin|scala|go|golang|c#|csharp|\.net|dotnet|javascript|typescript|js|node\.?js|ruby|swift|julia|r|)"
    R"(lua|php|perl|matlab|fortran|zig|haskell|dart|elixir|ocaml|clojure))";

bool is_another_language(std::string_view name) {
  static const Regex alone(fmt::format("(?i){}", other_languages));
  return alone.is_all_of(trim(name, " \n:\"'"));
}

bool is_titled_for_another_language(std::string_view title) {
  static const Regex phrase(fmt::format(
      R"((?i)(?:^|\s){0} (?:api|binding|client|wrapper|interface|sdk|package|usage|example)s?\b|\b(?:in|from|for|with|using) {0}$)",
      other_languages));
  return is_another_language(title) || phrase.is_in(trim(title));
}

// The paragraph just before a block of code or a list, or before the list that a block stands in.
const Block* lead_in(const Document& document, const Block& block) {
  const Block* list = block.kind == Kind::code ? nullptr : document.enclosing(block, Kind::list);
  const Block* parent = document.at(block.parent);
  const bool is_wrapped = parent && parent->kind == Kind::directive && block.parent + 1 == document.id_of(block);
  const Block* whole = list ? list : is_wrapped ? parent : &block;
  const Block* lead = whole->is_prose() ? nullptr : document.at(document.id_of(*whole) - 1);
  return lead && lead->kind == Kind::paragraph ? lead : nullptr;
}

std::string_view last_sentence(const Block* paragraph) {
  if (!paragraph || paragraph->text.empty()) return {};
  return paragraph->text.view(sentence_around(*paragraph, paragraph->text.size() - 1));
}

}  // namespace

bool is_about_another_language(std::string_view path, const Document& document, const Block& block) {
  if (block.kind == Kind::code) {
    const Language language = language_of_fence(block.name);
    if (language == Language::python || language == Language::cpp) return false;
    if (is_another_language(block.name)) return true;
  }
  // Raw HTML has no tabs, only their captions.
  if (const Block* caption = lead_in(document, block); caption && is_another_language(caption->text.view()))
    return true;
  for (const Block* outer = document.at(block.parent); outer; outer = document.at(outer->parent)) {
    if (outer->kind == Kind::directive && is_titled_for_another_language(outer->argument.view())) return true;
  }
  for (const Block* heading = document.at(block.section); heading; heading = document.at(heading->section)) {
    if (is_titled_for_another_language(heading->text.view())) return true;
  }
  return std::ranges::any_of(split(before_last(path, "."), "/"), is_another_language);
}

bool is_sample_output(const Document& document, const Block& block) {
  static const Regex cue(
      R"((?is)\b(outputs?|messages|logs?)\s+(\w+\s+){0,3}(like|similar|such as)\b|\b(sample|example|expected|following)\s+output\W*$|)"
      R"(\b(will|should)\s+(then\s+)?(print|output)\b|^\W*output\W*$|^the\s+(result|output)\s+of\s+(the\s+above|this|that)\b)");
  const Language language = language_of_fence(block.name);
  return block.kind == Kind::code && language != Language::python && language != Language::cpp &&
         cue.is_in(last_sentence(lead_in(document, block)));
}

bool is_supposed_layout(const Document& document, const Block& block) {
  static const Regex cue(
      R"((?is)\b(consider|suppos\w+|assum\w+|imagine|say|given|if\s+you\s+have|your|an\s+example|typical|)"
      R"((will|would|should)\s+(create|generate|produce|have|get)|creates|generates|produces)\s+([\w'-]+\s+){0,5})"
      R"((structure|layout|tree|hierarchy)\b|\byour\s+(\w+\s+)?(project|package|app\w*|director\w+|folder)\s+(\w+\s+){0,3}looks?\b)");
  return cue.is_in(last_sentence(lead_in(document, block)));
}

}  // namespace checkdocs
