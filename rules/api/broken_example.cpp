// An example that cannot work against this tree: a name, an argument or a header that is not there, or a slip in its
// syntax.
#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/project/headers.h"
#include "graph/word_index.h"
#include "prose/mentions.h"
#include "rules/api/example_calls.h"

namespace checkdocs::rules {
namespace {

bool is_placeholder(std::string_view name) {
  static const Regex generic(
      R"((?i)(new_?)?(feature|module|package|function|class|method|op|kernel|model|plugin)_?name)");
  if (generic.is_all_of(name)) return true;
  const auto parts = name_parts(name);
  return std::any_of(parts.begin(), parts.end(), [](std::string_view part) {
    return part.starts_with("your") ||
           is_one_of(part, {"my", "some", "foo", "bar", "baz", "xxx", "xyz", "something"}) ||
           is_one_of(part, {"mymodule", "mypackage", "myapp", "mylib", "myop", "myclass", "myfunc"});
  });
}

// A guide to extending the project has the reader write what its examples then use.
bool is_made_by_reader(std::string_view name, const File& file, const ExampleUses& uses) {
  const Regex source(R"(\b)" + Regex::escape(name) + R"((\.(py|cpp|cc|cu)\b|/))");
  return is_placeholder(name) || uses.own_members.contains(name) || source.is_in(file.text().view());
}

std::optional<Removal> removal_from(const Symbol& owner, const std::string& name, const Codebase& code) {
  if (!owner.place) return std::nullopt;
  const auto& history = code.view<History>();
  const std::string& path = owner.place.file->path();
  if (auto removal = history.removal_of_name(name, path)) return removal;
  if (stem_of(path) == "__init__") {
    for (const auto& module : {name + ".py", name}) {
      if (auto removal = history.removal_of_path(join_path(folder_of(path), module))) return removal;
    }
  }
  const bool spans_files = owner.kind != Symbol::Kind::type;
  return spans_files && !code.view<WordIndex>().is_alive(name) ? history.removal_of_name(name) : std::nullopt;
}

Verdict with_fix(Verdict verdict, const NameUse& use, const std::string& successor, const Codebase& code) {
  const std::string& missing = use.resolution.missing;
  const size_t at = use.place.text().rfind(missing);
  if (!successor.empty() && at != npos) {
    const size_t begin = use.place.span.begin + at;
    return std::move(verdict).replace_with(successor, Place{use.place.file, {begin, begin + missing.size()}});
  }
  const auto homes = code.view<Resolver>().resolve(missing, {.language = use.resolution.owner.language}).symbols;
  if (homes.size() == 1 && !homes[0].parent && use.resolution.owner.kind != Symbol::Kind::type) {
    return std::move(verdict)
        .because(fmt::format("the code has `{}`", homes[0].name), homes[0].place)
        .fixed_by(fmt::format("Use `{}`, if that is what was meant", homes[0].name));
  }
  return std::move(verdict).fixed_by(fmt::format("Rewrite the example without `{}`", missing));
}

Verdict judge_name(const NameUse& use, const ExampleUses& uses, const Codebase& code) {
  const Resolution& resolution = use.resolution;
  if (resolution.found()) return verified(resolution.symbols.front().place);
  if (!resolution.absent()) return unknown(resolution.why);
  const Symbol& owner = resolution.owner;
  const std::string& missing = resolution.missing;
  const auto removal = removal_from(owner, missing, code);
  if (uses.own_members.contains(missing) && owner.kind == Symbol::Kind::type) return unknown("the example sets it");
  if (!removal && is_made_by_reader(missing, *use.place.file, uses)) return unknown("it is the reader's own");

  std::string successor;
  for (auto& member : code.view<Resolver>().member_names(owner)) {
    if (removal && stem_of(removal->successor) == member) successor = member;
    if (successor.empty() && is_slip_of(missing, member)) successor = std::move(member);
  }
  const bool is_guess = use.footing == Footing::guessed;
  const bool is_elsewhere = (code.view<WordIndex>().uses(missing) & use::definition) != 0;
  if (is_guess && (is_elsewhere || (!removal && successor.empty())))
    return unknown("its owner may be another project's");
  if (!removal && is_elsewhere && !is_exactly(owner, use.footing, code))
    return unknown("the object may be of another class");

  auto verdict = drifted("the example uses `{}`, but `{}` {} `{}`", use.written, owner.name,
                         removal ? "no longer has" : "has no", missing)
                     .because(fmt::format("`{}` is defined without it", owner.name), owner.place);
  if (removal) verdict.because(*removal);
  if (is_guess) verdict.severity = Severity::warning;
  return with_fix(std::move(verdict), use, successor, code);
}

Verdict judge_include(Place place, const Codebase& code) {
  const auto path = place.text();
  const auto& headers = code.view<Headers>();
  if (const File* header = headers.find(path)) return verified({header, {}});
  if (!headers.is_in_our_folder(path) || headers.is_expected(path))
    return unknown("it may be generated, or another project's");
  const auto& history = code.view<History>();
  const auto earlier = history.removed_paths_ending_with(path);
  const auto removal = earlier.empty() ? std::nullopt : history.removal_of_path(earlier.front());
  if (!removal && is_placeholder(path)) return unknown("it is the reader's own");

  auto verdict = drifted("the example includes `{}`, which {}", path, removal ? "no longer exists" : "does not exist");
  verdict.because(fmt::format("the headers under {}/ are this project's, and none has this path", before(path, "/")));
  if (removal) verdict.because(*removal);
  const auto root = removal ? without_suffix(removal->path, path) : "";
  if (removal && !removal->successor.empty() && removal->successor.starts_with(root)) {
    return std::move(verdict).replace_with(removal->successor.substr(root.size()));
  }
  return std::move(verdict).fixed_by("Include the header that declares what the example uses");
}

Verdict judge_unbound(const UnboundName& name) {
  if (is_made_up(name.written)) return unknown("it is a placeholder");
  auto verdict = drifted("the example uses `{}`, which the page never defines or imports", name.written);
  if (name.module.empty()) {
    return std::move(verdict)
        .because(fmt::format("the page has `{}`", name.akin.text()), name.akin)
        .replace_with(std::string(name.akin.text()));
  }
  return std::move(verdict)
      .because(
          fmt::format("it imports `{}` from `{}`, which also has `{}`", name.akin.text(), name.module, name.written),
          name.akin)
      .fixed_by(fmt::format("Import `{}` too", name.written));
}

Verdict judge_slip(const Slip& slip, const File& file) {
  struct Wording {
    const char* fault;
    const char* fix;
  };
  constexpr Wording wordings[] = {{"this is Python 2's `print` statement", "Call `print` as a function"},
                                  {"the line lacks its colon", "End the line with `:`"},
                                  {"a comma is missing after this item", "End the line with `,`"},
                                  {"a parenthesis is never closed", "Add the missing `)`"},
                                  {"a parenthesis closes nothing", "Drop the spare `)`"},
                                  {"a string is never closed", "Add the closing quote"}};
  const auto [fault, fix] = wordings[static_cast<size_t>(slip.kind)];
  const Place word{&file, slip.word};
  auto verdict = drifted("the example has a syntax error at `{}`", word.text()).because(fault, word).fixed_by(fix);
  // Which parenthesis is amiss is a guess, and a notebook's strings are escaped.
  const bool is_safe = slip.kind < Slip::Kind::missing_bracket && !slip.right.empty() &&
                       (slip.wrong.empty() || (file.language() != Language::notebook && !contains(slip.right, '\n')));
  return is_safe ? std::move(verdict).replace_with(slip.right, Place{&file, slip.wrong}) : verdict;
}

void judge_file(const File& file, const Context& context, Ledger& ledger) {
  const ExampleUses uses = read_examples(context.docs, file);
  const bool is_docstring = !is_doc(file.language()) && !is_example_script(file);
  const auto record = [&](Place place, std::string_view subject, Verdict verdict) {
    if (is_docstring) verdict.severity = Severity::warning;
    ledger.record(place, subject, std::move(verdict));
  };
  for (const auto& use : uses.names) record(use.place, use.written, judge_name(use, uses, context.code));
  for (const auto& use : uses.calls) judge_call(use, context.code, record);
  for (const Place place : uses.includes) record(place, place.text(), judge_include(place, context.code));
  for (const auto& name : uses.unbound) record(name.place, name.written, judge_unbound(name));
  for (const auto& slip : uses.slips) record({&file, slip.word}, file.text().slice(slip.word), judge_slip(slip, file));
}

void run(const Context& context, Ledger& ledger) {
  std::vector<const File*> files = context.pages;
  for (const File* file : context.code.files().all()) {
    if ((file->language() == Language::python || is_example_script(*file)) && context.wants(*file))
      files.push_back(file);
  }
  parallel_for(files.size(), [&](size_t index) { judge_file(*files[index], context, ledger); });
}

}  // namespace

extern const Rule broken_example{"broken-example", "api", Severity::critical,
                                 "An example that cannot work against this code", run};

}  // namespace checkdocs::rules
