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
  using Kind = UnboundName::Kind;
  if (is_made_up(name.written)) return unknown("it is a placeholder");
  const auto akin = name.akin.text();
  auto verdict = name.kind < Kind::too_early || name.kind == Kind::mistyped
                     ? drifted("the example uses `{}`, which the page never defines or imports", name.written)
                     : drifted("the example uses `{}`, which is not defined at that point", name.written);
  if (name.kind != Kind::misspelt) verdict.severity = Severity::warning;
  const auto explained = [&](const std::string& evidence, const std::string& fix) {
    return std::move(verdict).because(evidence, name.akin).fixed_by(fix);
  };
  switch (name.kind) {
    case Kind::left_out:
      return explained(fmt::format("the block imports its other names, such as `{}`", akin),
                       name.remedy.empty() ? fmt::format("Import `{}`", name.written)
                                           : fmt::format("Import `{}` from `{}`", name.written, name.remedy));
    case Kind::mixed_up:
      return explained(fmt::format("it binds `{}`, and never uses that", akin),
                       fmt::format("If that is the one meant, write `{}`", akin));
    case Kind::too_early:
      return explained("the function first assigns it in this very statement", "Give it a value before this line");
    case Kind::attribute:
      return explained("it is a member of the class", fmt::format("Write `self.{}`", name.written));
    case Kind::no_parameter:
      return explained("the function does not take it", "Add it to the parameters");
    case Kind::unnamed_exception:
      return explained("the handler gives the exception no name", fmt::format("Add `as {}`", name.written));
    case Kind::mistyped:
      return std::move(verdict)
          .because(fmt::format("it is a slip for `{}`", name.remedy), name.akin)
          .replace_with(name.remedy);
    default:
      return std::move(verdict)
          .because(fmt::format("{} has `{}`", name.akin.file == name.place.file ? "the page" : "another page", akin),
                   name.akin)
          .replace_with(std::string(akin));
  }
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
  const bool shows_style = is_doc(file.language()) && is_style_guide(file);
  const bool is_sketch = shows_style || is_design_page(file);
  const bool is_mild = is_sketch || (is_doc(file.language()) ? is_only_illustrative(file) : !is_example_script(file));
  const Lazy<bool> is_pinned;
  const Record record = [&](Place place, std::string_view subject, Verdict verdict) {
    if (verdict.outcome == Verdict::Outcome::drifted &&
        is_pinned.get([&] { return pins_our_release(file, context.code); }))
      verdict = unknown("it is written for one release");
    // In a sketch, a name that left no trace is as likely made up.
    verdict.only_if_new |= is_sketch && verdict.severity && (shows_style || !has_history(verdict));
    if (is_mild) verdict.severity = Severity::warning;
    ledger.record(place, subject, std::move(verdict));
  };
  judge_names(uses, context.code, record);
  for (const auto& use : uses.calls) judge_call(use, context.code, record);
  for (const auto& use : uses.own_calls) judge_own_call(use, record);
  for (const auto& import : uses.stray_imports) record(import.module, import.module.text(), judge_stray_import(import));
  for (const Place place : uses.includes) record(place, place.text(), judge_include(place, context.code));
  for (const Place place : uses.packages) record(place, place.text(), judge_package(place, context.code));
  for (const auto& name : uses.unbound) record(name.place, name.written, judge_unbound(name));
  judge_slips(file, uses.slips, context.code, record);
}

void run(const Context& context, Ledger& ledger) {
  std::vector<const File*> files = context.pages;
  for (const File* file : context.code.files().all()) {
    if (is_source_with_examples(*file, context.code) && context.wants(*file)) files.push_back(file);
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
