#include "graph/examples/precedents.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "code/literals.h"
#include "code/tokens.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// Comments and docstrings do not count: the example under judgement may be one.
bool is_in_code(const File& file, std::string_view word) {
  Lexer lexer(file.language(), file.text().view());
  Token token = lexer.next();
  while (token && token.text.data() < word.data()) token = lexer.next();
  return token.kind == Token::Kind::word && token.text.data() == word.data();
}

// `find` gives the places in a file's text at which `word` may be so used.
template <typename Find>
Place search(const Codebase& code, std::string_view word, const Find& find) {
  constexpr size_t most_files = 64;
  constexpr size_t most_places = 4;
  size_t read = 0;
  for (const File* file : code.view<WordIndex>().files_with(word, use::token)) {
    if (file->role() != Role::product && file->role() != Role::test) continue;
    if (++read > most_files) break;
    auto places = find(file->text().view());
    places.resize(std::min(places.size(), most_places));
    for (const std::string_view place : places) {
      if (is_in_code(*file, place)) return {file, file->text().span_of(place)};
    }
  }
  return {};
}

}  // namespace

Place precedent_for_member(const Codebase& code, const Symbol& owner, std::string_view member,
                           std::string_view written) {
  const auto owner_name = last_name(owner.name);
  const auto lead = trim_right(written.substr(0, written.rfind(member)), ".:->");
  const bool is_module = owner.kind == Symbol::Kind::module;
  const auto qualifier = lead.empty() ? std::string_view(owner.name) : is_module ? lead : last_name(lead);
  // A lone variable's name says little of its class, so the file must give it the same one.
  const bool is_variable = owner.kind == Symbol::Kind::type && qualifier == lead && lead != owner_name;
  const Regex declaration(fmt::format(R"(\b{0}(?: = |: )[\w.]*\b{1}\b|\b{1}[&* ]+{0}\b)", Regex::escape(qualifier),
                                      Regex::escape(owner_name)));
  // A test may name a variable after the module.
  const Regex import(fmt::format(R"(\bimport (\([^)]*|[^\n]*)\b({}|{})\b)", Regex::escape(before(qualifier, ".")),
                                 Regex::escape(member)));
  const Regex use(fmt::format(R"((?:{}(?:{}|{})(?:\.|::|->)|\bfrom {} import (?:\([^)]*|[^\n]*)\b)({})\b)",
                              is_module ? R"([^\w.])" : R"(\b)", Regex::escape(qualifier), Regex::escape(owner_name),
                              Regex::escape(owner.name), Regex::escape(member)));
  return search(code, member, [&](std::string_view text) {
    std::vector<std::string_view> places;
    if ((is_variable && !declaration.is_in(text)) || (is_module && !import.is_in(text))) return places;
    for (const Match& match : use.find_all(text)) places.push_back(match[1]);
    return places;
  });
}

Place precedent_for_keyword(const Codebase& code, std::string_view written, std::string_view keyword) {
  // As a keyword of the call itself, past at most one level of other brackets.
  const Regex call(fmt::format(R"([^\w.]{}\((?:(?:[^()]|\([^()]*\))*,)?\s*({})=[^=])", Regex::escape(written),
                               Regex::escape(keyword)));
  return search(code, keyword, [&](std::string_view text) {
    std::vector<std::string_view> places;
    for (const Match& match : call.find_all(text)) places.push_back(match[1]);
    return places;
  });
}

}  // namespace checkdocs
