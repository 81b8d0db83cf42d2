// What we read from source files without tree-sitter. These take the input as it is, so that a read past its end is
// seen.
#include "base/limits.h"
#include "base/strings.h"
#include "code/cpp_macros.h"
#include "code/documented_code.h"
#include "code/lexemes.h"
#include "code/outline.h"
#include "code/parameters.h"
#include "code/parsers.h"
#include "code/words.h"
#include "tests/fuzz/targets.h"

namespace checkdocs::fuzz {
namespace {

void check_words(Language language, std::string_view text) {
  constexpr Uses guesses = use::definition | use::environment | use::parameter;
  std::unordered_map<std::string_view, Uses> all;
  for (const Word& word : scan_words(language, text)) {
    require(is_view_of(word.text, text) && is_identifier(word.text), "a word is an identifier of its file");
    require(all.emplace(word.text, word.uses).second, "a word is listed once");
  }
  // After a stray backslash, which is a syntax error, the two may disagree on where the next statement starts.
  if (language == Language::python && contains(text, '\\') && !parse_ordinary_python(text)) return;
  for (const Word& word : scan_words(language, text, guesses)) {
    const Uses* uses = lookup(all, word.text);
    require(uses && (*uses & guesses) == (word.uses & guesses), "the quick scan guesses as the whole one does");
  }
}

void check_lexemes(const std::vector<Lexeme>& lexemes, std::string_view text) {
  for (size_t at = 0; at < lexemes.size(); ++at) {
    require(is_view_of(lexemes[at].text, text), "a lexeme lies in its file");
    require(at + lexemes[at].width < lexemes.size(), "a bracket is closed by a lexeme");
  }
}

void check_lexed(const LexedFile& file, std::string_view text) {
  check_lexemes(file.code, text);
  for (const auto& macro : file.macros) check_lexemes(macro, text);
}

void check_outline(const Outline& outline, std::string_view text) {
  for (size_t id = 0; id < outline.units.size(); ++id) {
    const Unit& unit = outline.units[id];
    require(lies_in(unit.span, text), "a unit lies in its file");
    require(unit.parent == no_unit || unit.parent < id, "a parent comes before its children");
    require(is_view_of(unit.name, text), "a unit's name lies in its file");
    for (const auto& decorator : unit.decorators)
      require(lies_in(decorator.span, text), "a decorator lies in its file");
  }
}

void check_syntax(const Syntax& syntax, std::string_view text) {
  std::vector<size_t> depths(syntax.slots.size());
  for (size_t index = 0; index < syntax.slots.size(); ++index) {
    const Tree::Slot& slot = syntax.slots[index];
    require(lies_in({slot.begin, slot.end}, text), "a node lies in its file");
    require(slot.symbol < syntax.names->kinds.size() && slot.field < syntax.names->fields.size(), "a node has names");
    require(index < slot.after && slot.after <= syntax.slots.size(), "a node's descendants follow it");
    if (index == 0) continue;
    require(slot.parent < index, "a parent comes before its children");
    const Tree::Slot& parent = syntax.slots[slot.parent];
    require(parent.begin <= slot.begin && slot.end <= parent.end && slot.after <= parent.after,
            "a node lies in its parent");
    depths[index] = depths[slot.parent] + 1;
    require(depths[index] <= limits::nesting, "no node lies deeper than the limit");
  }
  for (const Span comment : syntax.comments) require(lies_in(comment, text), "a comment lies in its file");
}

void check_entries(const std::vector<DocumentedParameter>& entries, std::string_view comment) {
  for (const auto& entry : entries) {
    require(is_identifier(entry.name), "a parameter's name is an identifier");
    require(
        is_view_of(entry.name, comment) && is_view_of(entry.type, comment) && is_view_of(entry.description, comment),
        "a parameter lies in its comment");
  }
}

void check_documented(const std::vector<DocumentedCode>& found, std::string_view text) {
  for (const auto& code : found) {
    require(is_view_of(code.declaration, text) && is_view_of(code.comment, text), "a comment lies in its file");
    check_entries(code.parameters, code.comment);
  }
}

}  // namespace

void scanner(std::string_view input) {
  for (const auto language : {Language::python, Language::cpp, Language::shell, Language::cmake}) {
    check_words(language, input);
  }
  check_lexed(lex_python(input), input);
  check_lexed(lex_cpp(input), input);
  check_outline(outline_python(input), input);
  check_outline(outline_cpp(input), input);
  if (const auto syntax = parse_ordinary_python(input)) check_syntax(*syntax, input);
  require(blank_attribute_macros(input).size() == input.size(), "blanking macros keeps every offset");
}

void docstrings(std::string_view input) {
  check_entries(docstring_parameters(input), input);
  check_entries(doxygen_parameters(input), input);
  check_documented(find_docstrings(input), input);
  check_documented(find_doxygen_comments(input), input);
  for (const auto& parameter : parse_python_parameters(input).value_or(std::vector<Parameter>())) {
    require(lies_in(parameter.span, input), "a parameter lies in its signature");
  }
}

}  // namespace checkdocs::fuzz
