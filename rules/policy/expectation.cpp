// A file does not say what the config expects of it: a key's value, some text, or a keyword's value in an example.
#include "base/glob.h"
#include "base/key_path.h"
#include "code/versions.h"
#include "config/policy.h"
#include "graph/policy/sets.h"
#include "rules/policy/keywords.h"
#include "rules/policy/terms.h"
#include "rules/policy/text_rules.h"

namespace checkdocs {
namespace {

constexpr std::string_view branch_mark = "{branch}";

bool depends_on_branch(const KeyExpectation& expectation) {
  return !expectation.branches.empty() || !expectation.from_version.empty() || contains(expectation.value, branch_mark);
}

bool holds_on(const KeyExpectation& expectation, std::string_view branch) {
  const auto matches = [&](const std::string& glob) { return glob_matches(glob, branch); };
  if (!expectation.branches.empty() && std::ranges::none_of(expectation.branches, matches)) return false;
  static const Regex number(R"(\d+(?:\.\d+)*)");
  const Match version = number.find(branch);
  return !version || parse_version(version[0]) >= parse_version(expectation.from_version);
}

Judgement judge(const KeyMatch& match, const File& file, const KeyExpectation& expectation, std::string_view path,
                const std::string& wanted) {
  const auto key = after_last(path, ".");
  if (!match.value) {
    return {{&file, match.parent->key_span},
            match.name,
            drifted("`{}` has no `{}`, which must say `{}`", match.name, key, wanted).fixed_by("Add it")};
  }
  const Place place{&file, match.value->span};
  const std::string& value = match.value->text;
  if (expectation.is_part) {
    if (wanted.empty() || find_word(value, wanted) != npos) return {place, match.name, verified()};
    return {place, match.name,
            drifted("the {} of `{}` does not say `{}`", key, match.name, wanted)
                .fixed_by(fmt::format("Say `{}` in it", wanted))};
  }

  std::string subject = fmt::format("{}={}", match.name, value);
  if (value == wanted) return {place, std::move(subject), verified()};
  Verdict verdict = drifted("`{}` should be `{}`", subject, wanted).fixed_by(fmt::format("Write `{}`", wanted));
  // Anything else might need other quotes.
  static const Regex plain(R"([A-Za-z][\w./-]*)");
  const bool is_safe = match.value->kind == Data::Kind::string && place.text() == value && plain.is_all_of(wanted);
  if (is_safe) verdict.replace_with(wanted);
  return {place, std::move(subject), std::move(verdict)};
}

void judge_keys(const KeyExpectation& expectation, const Context& context, Ledger& ledger) {
  const bool by_branch = depends_on_branch(expectation);
  if (by_branch && context.branch.empty()) {
    const Term& term = expectation.term;
    ledger.not_checked(term.section.empty() ? "expectation" : term.section, "it depends on the branch; give --branch");
    return;
  }
  if (!holds_on(expectation, context.branch)) return;

  const std::string wanted = replace_all(expectation.value, branch_mark, context.branch);
  for (const File* file : chosen_files(context.docs.files(), expectation.files)) {
    for (const auto& path : expectation.keys) {
      for (const KeyMatch& match : follow_key_path(file->data().root, path)) {
        if (!*match.parent) continue;  // the file did not parse
        auto [place, subject, verdict] = judge(match, *file, expectation, path, wanted);
        if (by_branch) verdict.because(fmt::format("this code is for the branch `{}`", context.branch));
        ledger.record(place, subject, under(expectation.term, context, std::move(verdict)));
      }
    }
  }
}

void run(const Context& context, Ledger& ledger) {
  const Policy& policy = *context.config.policy;
  for (const auto& expectation : policy.expectations) judge_keys(expectation, context, ledger);
  for (const auto& rule : policy.keywords) judge_keywords(rule, context, ledger);
  apply_text_rules({.rule = "expectation", .complaint = "is not allowed here", .fix = "Remove or replace it"}, context,
                   ledger);
}

}  // namespace

namespace rules {
extern const Rule expectation{.id = "expectation",
                              .family = "policy",
                              .summary = "A file does not say what the config expects of it",
                              .run = run};
}

}  // namespace checkdocs
