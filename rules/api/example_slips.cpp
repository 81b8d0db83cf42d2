// The syntax errors of an example.
#include "code/versions.h"
#include "graph/project/packaging.h"
#include "rules/api/example_checks.h"

namespace checkdocs::rules {
namespace {

using Kind = Slip::Kind;

struct Wording {
  const char* fault;
  const char* fix;
};

Wording wording_of(Kind kind) {
  switch (kind) {
    // clang-format off
    case Kind::tuple_parameter: return {"only Python 2 unpacks a parameter", "Unpack it in the body"};
    case Kind::leading_zero: return {"only Python 2 lets a number start with 0", "Drop the 0, or write `0o` for octal"};
    case Kind::print_statement: return {"this is Python 2's `print` statement", "Call `print` as a function"};
    case Kind::comma_in_except: return {"this is Python 2's way to name an exception", "Write `as` for the comma"};
    case Kind::missing_colon: return {"the line lacks its colon", "End the line with `:`"};
    case Kind::missing_comma: return {"a comma is missing between two items", "Add the comma"};
    case Kind::missing_parameters: return {"the function lacks a pair of brackets", "Add `()`"};
    case Kind::misspelt_keyword: return {"a keyword is misspelt", "Correct the keyword"};
    case Kind::garbled_import: return {"the import has its keywords wrong", "Write `from MODULE import NAME`"};
    case Kind::colon_for_equals: return {"TOML gives a key its value with `=`", "Write `=` for the colon"};
    case Kind::colon_after_key: return {"a dict gives a key its value with `:`", "Write a colon after the key"};
    case Kind::hyphen_in_module: return {"a module's name cannot hold a hyphen", "Write `_` for the hyphen"};
    case Kind::half_a_scope: return {"`::` has only one colon", "Write `::`"};
    case Kind::spare_colon: return {"no block follows this colon", "Drop the colon"};
    case Kind::missing_as: return {"the name needs `as` before it", "Add `as`"};
    case Kind::colon_for_keyword: return {"a call gives a keyword its value with `=`", "Write `=` for the colon"};
    case Kind::misspelt_directive: return {"the preprocessor has no such directive", "Correct the directive"};
    case Kind::spare_semicolon: return {"the semicolon above ends the chain of calls", "Drop the semicolon"};
    case Kind::missing_semicolon: return {"it lacks the semicolon that the others have", "Add the semicolon"};
    case Kind::missing_shift: return {"no operator follows the stream", "Add `<<`"};
    case Kind::spare_mark: return {"a mark or a word is doubled or stray", "Drop the spare one"};
    case Kind::missing_equals: return {"the assignment lacks its `=`", "Add `=` after the name"};
    case Kind::equals_for_comparison: return {"`=` cannot assign here", "Write `==`, if it compares"};
    case Kind::curly_quotes: return {"the string has typographic quotes", "Write straight quotes"};
    case Kind::await_in_plain_function: return {"the function awaits, but is not `async`", "Write `async def`"};
    case Kind::missing_bracket: return {"a bracket is never closed", "Close the bracket, or drop it"};
    case Kind::missing_opener: return {"the call lacks its opening bracket", "Add `(` after the name"};
    case Kind::spare_bracket: return {"a bracket closes nothing", "Drop the spare bracket"};
    case Kind::missing_quote: return {"a string lacks a quote", "Add the quote"};
    case Kind::spare_quote: return {"a quote opens a string that never ends", "Drop the spare quote"};
    case Kind::mixed_quotes: return {"a string ends with another quote than it starts", "Use one kind of quote"};
    case Kind::apostrophe: return {"an apostrophe ends the string early", "Put the string in double quotes"};
    case Kind::positional_after_keyword: return {"a positional argument follows a keyword", "Move it, or name it"};
    case Kind::repeated_keyword: return {"the call has this keyword twice", "Pass it once"};
    case Kind::required_after_default: return {"it has no default, but follows one that has", "Move it forward"};
    case Kind::return_outside_function: return {"it stands outside its function", "Indent it"};
    case Kind::missing_indent: return {"the line above opens a block", "Indent the block"};
    case Kind::uneven_indent: return {"its indentation matches no block", "Align it with the lines around it"};
    case Kind::unreadable: return {"the statement does not parse, and the others do", "Correct the statement"};
      // clang-format on
  }
  return {"", ""};
}

Verdict judge_slip(const Slip& slip, const File& file) {
  const auto [fault, fix] = wording_of(slip.kind);
  const Place word{&file, slip.word};
  auto verdict = drifted("the example has a syntax error at `{}`", word.text()).because(fault, word).fixed_by(fix);
  // A notebook's strings are escaped.
  const bool is_safe = slip.is_sure() && !slip.right.empty() &&
                       (slip.wrong.empty() || (file.language() != Language::notebook && !contains(slip.right, '\n')));
  return is_safe ? std::move(verdict).replace_with(slip.right, Place{&file, slip.wrong}) : verdict;
}

bool has_left_python_2(const File& file, const Codebase& code) {
  const Package* package = code.view<Packaging>().around(file.path());
  const Declared* python = package ? find_declared(package->requirements, "python") : nullptr;
  return python && Constraint(python->value).rules_out({2, 7});
}

// Writers of sketches are careless of these.
bool is_venial(Kind kind) {
  return kind == Kind::missing_semicolon || kind == Kind::spare_colon || kind == Kind::leading_zero ||
         kind == Kind::await_in_plain_function || kind >= Kind::positional_after_keyword;
}

}  // namespace

void judge_slips(const File& file, const std::vector<Slip>& slips, const Codebase& code, const Record& record) {
  constexpr std::ptrdiff_t habit = 4;
  for (const Slip& slip : slips) {
    // The same line, copied, makes no habit.
    const auto is_another = [&](const Slip& other) {
      return other.kind == slip.kind && file.text().slice(other.word) != file.text().slice(slip.word);
    };
    const bool is_style = (slip.kind == Kind::missing_colon || is_venial(slip.kind)) &&
                          std::ranges::count_if(slips, is_another) + 1 >= habit;
    Verdict verdict = is_style ? unknown("the page keeps writing so, and shows sketches") : judge_slip(slip, file);
    if (slip.kind == Kind::hyphen_in_module && !code.view<Resolver>().import(slip.right).found())
      verdict = unknown("it may be a placeholder");
    // What a page keeps writing at one word may be a notation that we don't know.
    const auto is_alike = [&](const Slip& other) { return other.kind == slip.kind && !is_another(other); };
    const bool is_repeated = !slip.is_python_2() && std::ranges::count_if(slips, is_alike) >= habit;
    if (slip.is_doubtful || is_repeated || is_venial(slip.kind) ||
        (slip.is_python_2() && !has_left_python_2(file, code)))
      verdict.severity = Severity::warning;
    record({&file, slip.word}, file.text().slice(slip.word), std::move(verdict));
  }
}

}  // namespace checkdocs::rules
