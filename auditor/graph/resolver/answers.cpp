#include "graph/resolver/answers.h"

#include <fmt/format.h>

namespace checkdocs {
namespace {

Symbol::Kind kind_of(const Definition& definition) {
  switch (definition.kind) {
    case Definition::Kind::module:
      return Symbol::Kind::module;
    case Definition::Kind::name_space:
      return Symbol::Kind::name_space;
    case Definition::Kind::type:
    case Definition::Kind::alias:
      return Symbol::Kind::type;
    case Definition::Kind::function:
      return Symbol::Kind::function;
    case Definition::Kind::macro:
      return Symbol::Kind::macro;
    default:
      return Symbol::Kind::variable;
  }
}

}  // namespace

Resolution found_as(std::vector<Symbol> symbols) {
  Resolution answer{.answer = Resolution::Answer::found};
  for (Symbol& symbol : symbols) {
    const auto is_same = [&](const Symbol& other) {
      return other.definition == symbol.definition && (other.definition || other.name == symbol.name);
    };
    if (std::none_of(answer.symbols.begin(), answer.symbols.end(), is_same))
      answer.symbols.push_back(std::move(symbol));
  }
  return answer;
}

Resolution absent_from(const Symbol& owner, std::string_view name) {
  return {.answer = Resolution::Answer::absent, .owner = owner, .missing = std::string(name)};
}

Resolution undecided(std::string why) { return {.why = std::move(why)}; }

Resolution open_owner(const Symbol& owner, std::string_view name, std::string_view why_open) {
  return doubted(absent_from(owner, name),
                 fmt::format("`{}` may have more names than we see: {}", owner.name, why_open));
}

Resolution either(std::vector<Resolution> answers) {
  std::vector<Symbol> symbols;
  for (Resolution& answer : answers)
    std::move(answer.symbols.begin(), answer.symbols.end(), std::back_inserter(symbols));
  if (!symbols.empty()) return found_as(std::move(symbols));
  for (Resolution& answer : answers) {
    if (!answer.absent()) return std::move(answer);
  }
  return answers.empty() ? undecided("it is not one of this repository's names") : std::move(answers.front());
}

Resolution doubted(Resolution answer, std::string why) {
  if (answer.absent()) {
    answer.answer = Resolution::Answer::unknown;
    answer.why = std::move(why);
  }
  return answer;
}

std::string qualify(std::string_view owner, std::string_view name, Language language) {
  const char* separator = owner.empty() || name.empty() ? "" : language == Language::cpp ? "::" : ".";
  return fmt::format("{}{}{}", owner, separator, name);
}

Symbol symbol_of(const Definition& definition, const File& file, std::string_view owner, Language language) {
  return {.kind = kind_of(definition),
          .language = language,
          .name = qualify(owner, definition.name, language),
          .place = {&file, definition.name_span},
          .definition = definition.kind == Definition::Kind::name_space ? nullptr : &definition};
}

Trail::Step::Step(Trail& trail, const void* place, std::string_view name)
    : trail_(trail), is_circular_(holds(trail.steps_, std::pair(place, name))) {
  trail.steps_.emplace_back(place, name);
  ++trail.taken_;
}

}  // namespace checkdocs
