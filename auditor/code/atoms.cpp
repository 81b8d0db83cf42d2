#include "code/atoms.h"

#include "base/regex.h"

namespace checkdocs {
namespace {

const Regex& pattern_of(Language language) {
  static const Regex python(
      R"re(#.*|\\\n|(?i:[rbfut]{0,2})(?:"""(?:[^\\]|\\(?s:.))*?"""|'''(?:[^\\]|\\(?s:.))*?'''|)re"
      R"re("(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\(?s:.))*')|["'].*|\d[\w.]*|\w+|\.\.\.|[-+*/%&|^<>=!]=|->|\*\*|\S)re");
  static const Regex cpp(
      R"re(//.*|/\*(?s:.*?)(?:\*/|$)|#(?:.*\\\n)*.*|\\\n|[LuU8]*R"(?:\((?s:.*?)\)|\w+\((?s:.*?)\)\w+)"|)re"
      R"re("(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\.)*'|".*|\d[\w.']*|\w+|\.\.\.|[-+*/%&|^<>=!]=|->|::|\S)re");
  return language == Language::python ? python : cpp;
}

Atom::Kind kind_of(std::string_view text, Language language) {
  static const Regex python_keyword(
      "and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|"
      "is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield");
  if (is_digit(text.front()) || is_one_of(text, {"True", "False", "None"})) return Atom::Kind::constant;
  if (is_identifier(text))
    return language == Language::python && python_keyword.is_all_of(text) ? Atom::Kind::keyword : Atom::Kind::name;
  const size_t quote = text.find_first_of("\"'");
  if (quote == npos || (language == Language::cpp && text == "'")) return Atom::Kind::mark;
  return quote + 1 < text.size() && text.back() == text[quote] ? Atom::Kind::string : Atom::Kind::open_string;
}

Atom::Inside inside_of(const Atom& opener, const Atom& before) {
  if (!opener.is("(")) return opener.is("[") ? Atom::Inside::brackets : Atom::Inside::braces;
  return before.is_name() || before.closes() ? Atom::Inside::call : Atom::Inside::parentheses;
}

}  // namespace

std::vector<Atom> atoms_of(Language language, std::string_view text) {
  std::vector<Atom> atoms;
  std::vector<Atom::Inside> open;
  const char* last_end = text.data();
  size_t indent = 0;
  bool starts_line = true;
  for (const Match& match : pattern_of(language).find_all(text)) {
    const auto word = match[0];
    const std::string_view gap(last_end, word.data());
    last_end = word.data() + word.size();
    if (contains(gap, '\n') || gap.data() == text.data()) {
      starts_line = true;
      indent = after_last(gap, "\n").size();
    }
    if (word.starts_with('#') || word.starts_with("//") || word.starts_with("/*") || word == "\\\n") continue;
    const Atom atom{kind_of(word, language), word, open.empty() ? Atom::Inside::nothing : open.back(), starts_line,
                    indent};
    if (atom.opens()) open.push_back(inside_of(atom, atom_at(atoms, atoms.size() - 1)));
    if (atom.closes() && !open.empty()) open.pop_back();
    atoms.push_back(atom);
    starts_line = false;
  }
  return atoms;
}

const Atom& atom_at(Atoms atoms, size_t index) {
  static constexpr Atom none;
  return index < atoms.size() ? atoms[index] : none;
}

std::string_view text_of(Atoms atoms) {
  return {atoms.front().text.data(), atoms.back().text.data() + atoms.back().text.size()};
}

std::string_view word_before(Atoms atoms, size_t index) {
  static const Regex last_word(R"((\w+(?:[./-]\w+)*)\W*$)");
  for (size_t last = std::min(index, atoms.size() - 1); last < atoms.size(); --last) {
    const Match word = atoms[last].kind == Atom::Kind::mark ? Match() : last_word.find(atoms[last].text);
    if (!word) continue;
    if (!atoms[last].is_name()) return word[1];
    size_t first = last;
    while (atom_at(atoms, first - 1).is(".") && atom_at(atoms, first - 2).is_name() && !atoms[first - 1].starts_line)
      first -= 2;
    return text_of(atoms.subspan(first, last - first + 1));
  }
  return atoms.front().text;
}

std::string_view closer_of(const Atom& opener) { return opener.is("(") ? ")" : opener.is("[") ? "]" : "}"; }

}  // namespace checkdocs
