// Tells a block of code that has a slip from pseudo-code, output and other languages.
#include "base/regex.h"
#include "code/parsers.h"
#include "code/python_repairs.h"
#include "code/python_statements.h"

namespace checkdocs {
namespace {

using Kind = Slip::Kind;

// It is not meant to parse, but is no sign that the rest is not.
bool has_placeholder(Atoms statement) {
  static const Regex placeholder(R"(^<[\w .-]+>|[\s(\[=,]<[A-Za-z][\w .-]*>|\{\{|\{%|[\w.]\{\w+\}|\{\w+\}\w|…|\.\.)");
  return placeholder.is_in(text_of(statement));
}

// A name or a literal alone may be a line of prose or of output.
bool does_something(Atoms statement) {
  return statement.front().kind == Atom::Kind::keyword || statement.front().is("@") ||
         std::ranges::any_of(statement, [](const Atom& atom) {
           return (atom.is("=") && atom.inside == Atom::Inside::nothing) || atom.inside == Atom::Inside::call;
         });
}

// Output, and sketches of data, leave their commas out.
bool is_display(Atoms statement, const std::vector<Slip>& repairs) {
  if (statement.front().is("[") || statement.front().is("(")) return true;
  const bool is_object =
      statement.front().is("{") || (is_upper(statement.front().text[0]) && atom_at(statement, 1).is("("));
  return is_object && repairs.front().kind == Kind::missing_comma &&
         (repairs.size() > 1 || std::ranges::find(statement, ",", &Atom::text) == statement.end());
}

// The grammar needs more than its one line to accept such a statement.
bool is_part_of_match(Atoms statement) {
  return is_one_of(statement.front().text, {"match", "case"}) && statement.back().is(":");
}

// The grammar is older than defaults for type parameters, and than template strings.
bool has_new_syntax(Atoms statement) {
  static const Regex syntax(R"(^(async )?(def|class|type) \w+\[[^\]]*=|[\s(\[=,](t|rt|tr)["'])");
  return syntax.is_in(text_of(statement));
}

// With no blank line or comment between them, which may stand for code.
bool are_adjacent(Atoms above, Atoms below) {
  return trim(std::string_view(text_of(above).end(), below.front().text.begin()), " ") == "\n";
}

// Prose, output and signatures are none of these.
bool is_plainly_code(Atoms statement) {
  static const Regex shape(
      R"((?s)(from [\w.]+|import) .*|(def|class|async|else if) [^.(]*(\(.*)?:|([\w.]+(, \w+)* = (await |new )?[\w.]+|\w+(\.\w+)+)\(.*\))");
  static const Regex typed(R"(->|[(,\n]\s*\**\w+: \w|\[,|[(,]\s*[*/][,)]|[$?<|\\])");
  return shape.is_all_of(text_of(statement)) && !typed.is_in(text_of(statement));
}

// Not as a fragment does that starts inside a call.
bool closes_too_much(Atoms statement, Atoms above) {
  return !above.empty() && !above.back().is(",") && statement.size() > 2 && !statement.front().closes() &&
         statement.front().indent <= above.front().indent + (above.back().is(":") ? 4 : 0) &&
         std::ranges::count_if(statement, &Atom::closes) == std::ranges::count_if(statement, &Atom::opens) + 1 &&
         is_one_of(statement.back().text, {")", "]", ":"});
}

Slip unreadable(std::string_view text, Atoms statement) {
  const char* error = statement.front().text.data() + error_in_statement(text_of(statement));
  const auto stop = std::ranges::find_if(statement, [&](const Atom& atom) { return atom.text.data() >= error; });
  auto index = static_cast<size_t>(stop - statement.begin());
  while (index > 0 && !atom_at(statement, index).is_name()) --index;
  return {Kind::unreadable, span_in(text, word_before(statement, index))};
}

bool lacks_its_block(Atoms header, Atoms next) {
  return is_header(header) && next.front().indent == header.front().indent && are_adjacent(header, next) &&
         !is_header(next) && !next.front().is("@") && next.front().is_name() && does_something(next);
}

// A fragment may start or resume at any depth, but not in mid-flow, nor one space away from the other lines.
std::vector<Slip> misplaced_line(std::string_view text, const std::vector<Atoms>& statements) {
  if (contains(text, '\t') || statements.front().front().indent > 1) return {};
  std::vector<size_t> levels{statements.front().front().indent};
  for (size_t index = 1; index < statements.size(); ++index) {
    const Atoms above = statements[index - 1];
    const Atoms here = statements[index];
    const size_t indent = here.front().indent;
    const Span word = span_in(text, word_before(here, here.front().is("@") ? 1 : 0));
    if (above.back().is(":")) {
      if (lacks_its_block(above, here)) return {{Kind::missing_indent, word}};
    } else if (!holds(levels, indent) && does_something(here) && !above.back().is(",")) {
      const bool is_in_flow = are_adjacent(above, here) && does_something(above) && !has_placeholder(above);
      if (is_in_flow || holds(levels, indent + 1) || holds(levels, indent - 1)) return {{Kind::uneven_indent, word}};
    }
    std::erase_if(levels, [&](size_t level) { return level >= indent; });
    levels.push_back(indent);
  }
  return {};
}

struct Survey {
  std::vector<Slip> slips;
  size_t sound = 0;  // statements
  size_t sketched = 0;
  size_t hopeless = 0;
  Atoms broken_code;  // the last of the hopeless that is surely meant to be code
};

Sequel sequel_of(const std::vector<Atoms>& statements, size_t index) {
  if (index + 1 == statements.size()) return Sequel::nothing;
  return statements[index + 1].front().indent > statements[index].front().indent ? Sequel::block : Sequel::statement;
}

// The grammar is slow on what it rejects, so it is asked only about a statement that would be reported.
void survey_broken(std::string_view text, const std::vector<Atoms>& statements, size_t index, Survey& survey) {
  const Atoms statement = statements[index];
  const auto code = text_of(statement);
  auto repairs = repairs_of(code, sequel_of(statements, index));
  if (!repairs.empty() && is_display(statement, repairs)) repairs.clear();
  const bool is_sketch = repairs.empty() && has_placeholder(statement);
  const Atoms above = index > 0 ? statements[index - 1] : Atoms();
  const bool is_code =
      !repairs.empty() || (!is_sketch && (is_plainly_code(statement) || closes_too_much(statement, above)));
  if ((is_code || statement.front().is("print")) && grammar_accepts_statement(code)) {
    ++survey.sound;
  } else if (repairs.empty()) {
    ++(is_sketch ? survey.sketched : survey.hopeless);
    if (is_code) survey.broken_code = statement;
  } else {
    for (Slip& slip : repairs) slip.move_by(span_in(text, code).begin);
    survey.slips.insert(survey.slips.end(), repairs.begin(), repairs.end());
  }
}

Survey survey_of(std::string_view text, const std::vector<Atoms>& statements, bool is_labelled) {
  constexpr size_t most_broken = 8;
  Survey survey;
  size_t broken = 0;
  for (size_t index = 0; index < statements.size(); ++index) {
    const Atoms statement = statements[index];
    if (error_in_statement(text_of(statement)) == npos || is_part_of_match(statement) || has_new_syntax(statement)) {
      survey.sound += does_something(statement) ? 1 : 0;
      continue;
    }
    if (++broken > most_broken) return {.hopeless = broken};
    survey_broken(text, statements, index, survey);
    if (!is_labelled && survey.hopeless + survey.sketched > 0) break;
  }
  return survey;
}

}  // namespace

std::vector<Slip> find_python_slips(std::string_view python, bool is_labelled) {
  constexpr size_t longest_text = 32768;
  constexpr size_t sound_for_each_hopeless = 4;
  if (python.size() > longest_text || end_of_ordinary_python(python) == npos) return {};
  const std::vector<Atom> atoms = atoms_of(Language::python, python);
  // After a long string that is never closed, what looks like code is prose.
  const auto is_long_quote = [](const Atom& a, const Atom& b) {
    return is_one_of(trim_left(a.text, "rf"), {"\"\"", "''"}) && b.text.data() == a.text.end() &&
           b.text[0] == a.text.back();
  };
  if (atoms.empty() || std::ranges::adjacent_find(atoms, is_long_quote) != atoms.end()) return {};
  const auto statements = python_statements(atoms);
  Survey survey = survey_of(python, statements, is_labelled);
  const bool is_all_code = survey.hopeless + survey.sketched == 0;
  if (is_labelled && survey.slips.empty() && survey.hopeless == 1 && survey.sketched == 0 && survey.sound > 0 &&
      !survey.broken_code.empty())
    return {unreadable(python, survey.broken_code)};
  for (Slip& slip : survey.slips) slip.is_doubtful = !is_all_code;
  if (is_labelled ? survey.hopeless * sound_for_each_hopeless > survey.sound : !is_all_code) return {};
  return survey.slips.empty() && is_all_code && is_labelled ? misplaced_line(python, statements) : survey.slips;
}

}  // namespace checkdocs
