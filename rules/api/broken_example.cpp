// An example that cannot work against this tree: a name, an argument or a header that is not there, or a slip in its
// syntax. A finding is critical only where something besides the absence shows that the example meant our code.
#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "code/versions.h"
#include "graph/project/packaging.h"
#include "graph/project/page_subject.h"
#include "prose/mentions.h"
#include "rules/api/example_checks.h"

namespace checkdocs::rules {
namespace {

Verdict judge_unbound(const UnboundName& name) {
  if (is_made_up(name.written)) return unknown("it is a placeholder");
  auto verdict = drifted("the example uses `{}`, which the page never defines or imports", name.written);
  if (name.kind != UnboundName::Kind::misspelt) verdict.severity = Severity::warning;
  if (name.kind == UnboundName::Kind::left_out) {
    return std::move(verdict)
        .because(fmt::format("the block imports its other names, such as `{}`", name.akin.text()), name.akin)
        .fixed_by(name.module.empty() ? fmt::format("Import `{}`", name.written)
                                      : fmt::format("Import `{}` from `{}`", name.written, name.module));
  }
  if (name.kind == UnboundName::Kind::mixed_up) {
    return std::move(verdict)
        .because(fmt::format("it binds `{}`, and never uses that", name.akin.text()), name.akin)
        .fixed_by(fmt::format("If that is the one meant, write `{}`", name.akin.text()));
  }
  const char* holder = name.akin.file == name.place.file ? "the page" : "another page";
  return std::move(verdict)
      .because(fmt::format("{} has `{}`", holder, name.akin.text()), name.akin)
      .replace_with(std::string(name.akin.text()));
}

Verdict judge_slip(const Slip& slip, const File& file) {
  struct Wording {
    const char* fault;
    const char* fix;
  };
  constexpr Wording wordings[] = {{"this is Python 2's `print` statement", "Call `print` as a function"},
                                  {"the line lacks its colon", "End the line with `:`"},
                                  {"a comma is missing after this item", "Add the comma"},
                                  {"a keyword is misspelt", "Correct the keyword"},
                                  {"TOML gives a key its value with `=`", "Write `=` for the colon"},
                                  {"a dict gives a key its value with `:`", "Write a colon for the `=`"},
                                  {"a module's name cannot hold a hyphen", "Write `_` for the hyphen"},
                                  {"`::` has only one colon", "Write `::`"},
                                  {"no block follows this colon", "Drop the colon"},
                                  {"`with` needs `as` before the name", "Add `as`"},
                                  {"a call gives a keyword its value with `=`", "Write `=` for the colon"},
                                  {"the preprocessor has no such directive", "Correct the directive"},
                                  {"the semicolon above ends the chain of calls", "Drop the semicolon"},
                                  {"a mark is doubled or stray", "Drop the spare mark"},
                                  {"the assignment lacks its `=`", "Add `=` after the name"},
                                  {"a comparison needs `==`", "Write `==`"},
                                  {"a bracket is never closed", "Close the bracket, or drop it"},
                                  {"the call lacks its opening bracket", "Add `(` after the name"},
                                  {"a bracket closes nothing", "Drop the spare bracket"},
                                  {"a string lacks a quote", "Add the quote"}};
  const auto [fault, fix] = wordings[static_cast<size_t>(slip.kind)];
  const Place word{&file, slip.word};
  auto verdict = drifted("the example has a syntax error at `{}`", word.text()).because(fault, word).fixed_by(fix);
  // Which bracket is amiss is a guess, and a notebook's strings are escaped.
  const bool is_safe = slip.kind < Slip::Kind::missing_bracket && !slip.right.empty() &&
                       (slip.wrong.empty() || (file.language() != Language::notebook && !contains(slip.right, '\n')));
  return is_safe ? std::move(verdict).replace_with(slip.right, Place{&file, slip.wrong}) : verdict;
}

bool has_left_python_2(const File& file, const Codebase& code) {
  const Package* package = code.view<Packaging>().around(file.path());
  const Declared* python = package ? find_declared(package->requirements, "python") : nullptr;
  return python && Constraint(python->value).rules_out({2, 7});
}

// A notebook or a sample project may install one release of ours, and is then written for that.
bool pins_our_release(const File& file, const Codebase& code) {
  static const Regex pin(R"((?:pip3? install|uv add)[^\n]*?[ "']([\w.-]+)(?:\[[\w,-]*\])?(?:==|<=?)\d)");
  const auto& packaging = code.view<Packaging>();
  const auto is_ours = [&](const Match& match) { return holds(packaging.names(), normal_name(match[1])); };
  if (file.language() == Language::notebook) return std::ranges::any_of(pin.find_all(file.text().view()), is_ours);
  return file.role() == Role::example && std::ranges::any_of(packaging.listed_requirements(), [&](const Declared& one) {
           const File& list = *one.place.file;
           return list.role() == Role::example && is_within(file.path(), folder_of(list.path())) &&
                  holds(packaging.names(), one.name) && Constraint(one.value).is_pin();
         });
}

void judge_slips(const File& file, const std::vector<Slip>& slips, const Codebase& code, const Record& record) {
  constexpr std::ptrdiff_t habit = 4;
  for (const Slip& slip : slips) {
    const bool is_print = slip.kind == Slip::Kind::print_statement;
    // A page that keeps leaving the colon out writes signatures, and not code.
    const bool is_style =
        slip.kind == Slip::Kind::missing_colon && std::ranges::count(slips, slip.kind, &Slip::kind) >= habit;
    Verdict verdict = is_style ? unknown("the page writes all its signatures so") : judge_slip(slip, file);
    if (slip.kind == Slip::Kind::hyphen_in_module && !code.view<Resolver>().import(slip.right).found())
      verdict = unknown("it may be a placeholder");
    if (is_print && !has_left_python_2(file, code)) verdict.severity = Severity::warning;
    record({&file, slip.word}, file.text().slice(slip.word), std::move(verdict));
  }
}

// Code that is shown to those who work on the project is there for its style or its idea, and nobody runs it.
bool is_only_illustrative(const File& page) { return page.role() == Role::test || is_contributor_page(page); }

bool is_style_guide(const File& page) {
  static const Regex name(
      R"((?i)(cod(e|ing)[-_]?(style|standard|convention|guideline)|style[-_]?guide|writing[-_]code))");
  return name.is_in(page.path());
}

bool has_history(const Verdict& verdict) {
  return std::ranges::any_of(verdict.evidence, [](const Evidence& one) { return !one.commit.empty(); });
}

void judge_file(const File& file, const Context& context, Ledger& ledger) {
  const ExampleUses uses = read_examples(context.docs, file);
  const bool is_sketch = is_design_page(file) || (is_doc(file.language()) && is_style_guide(file));
  const bool is_mild = is_sketch || (is_doc(file.language()) ? is_only_illustrative(file) : !is_example_script(file));
  const Lazy<bool> is_pinned;
  const Record record = [&](Place place, std::string_view subject, Verdict verdict) {
    if (verdict.outcome == Verdict::Outcome::drifted &&
        is_pinned.get([&] { return pins_our_release(file, context.code); }))
      verdict = unknown("it is written for one release");
    // In a sketch, a name that left no trace is as likely made up.
    verdict.only_if_new |= is_sketch && verdict.severity && !has_history(verdict);
    if (is_mild) verdict.severity = Severity::warning;
    ledger.record(place, subject, std::move(verdict));
  };
  judge_names(uses, context.code, record);
  for (const auto& use : uses.calls) judge_call(use, context.code, record);
  for (const Place place : uses.includes) record(place, place.text(), judge_include(place, context.code));
  for (const Place place : uses.packages) record(place, place.text(), judge_package(place, context.code));
  for (const auto& name : uses.unbound) record(name.place, name.written, judge_unbound(name));
  judge_slips(file, uses.slips, context.code, record);
}

void run(const Context& context, Ledger& ledger) {
  std::vector<const File*> files = context.pages;
  for (const File* file : context.code.files().all()) {
    if ((file->language() == Language::python || is_example_script(*file)) && context.wants(*file))
      files.push_back(file);
  }
  parallel_for(files.size(), [&](size_t index) { judge_file(*files[index], context, ledger); });
  const auto skipped = std::ranges::count_if(
      files, [](const File* file) { return is_too_long_to_follow(*file) && contains(file->text().view(), "main("); });
  if (skipped > 0) {
    ledger.not_checked(fmt::format("names and calls in {}", count_of(static_cast<size_t>(skipped), "C++ example")),
                       fmt::format("of a program over {} KiB, only the includes are read", longest_cpp_script / 1024));
  }
}

}  // namespace

extern const Rule broken_example{"broken-example", "api", Severity::critical,
                                 "An example that cannot work against this code", run};

}  // namespace checkdocs::rules
