// A test breaks a convention that the project's config states, or an op lacks the test that the config asks for.

#include "config/policy.h"
#include "graph/policy/sets.h"
#include "rules/policy/terms.h"
#include "rules/tests/conditions.h"
#include "rules/tests/evidence.h"

namespace checkdocs::rules {
namespace {

std::string phrase_of(const Condition& condition, const TestSubject& subject) {
  std::vector<std::string> phrases;
  for (const Clause& clause : condition) phrases.push_back(answer(clause, subject).phrase);
  return join(phrases, " and ");
}

Verdict judge(const TestRule& rule, const TestSubject& subject) {
  if (rule.must.empty() && rule.must_not.empty()) {
    return drifted("tests must not call `{}`", subject.name).fixed_by("Replace the call");
  }
  for (const Clause& clause : rule.must) {
    const Answer found = answer(clause, subject);
    if (found.holds) continue;
    // A pattern tells a reader less than the rule's own words do.
    auto verdict = clause.pattern && !rule.term.why.empty()
                       ? drifted("`{}` breaks the rule that {}", subject.name, rule.term.why)
                       : drifted("`{}` must {}", subject.name, found.phrase);
    if (!found.detail.empty()) verdict.because(found.detail, found.place);
    return std::move(verdict).fixed_by("Make it " + found.phrase);
  }
  if (rule.must_not.empty() || !satisfies(subject, rule.must_not)) return verified({}, "it keeps the rule");
  const std::string phrase = phrase_of(rule.must_not, subject);
  auto verdict = rule.must_not.front().pattern && !rule.term.why.empty()
                     ? drifted("`{}` breaks the rule that {}", subject.name, rule.term.why)
                     : drifted("`{}` must not {}", subject.name, phrase);
  return std::move(verdict).fixed_by("Change it so that it does not " + phrase);
}

void run(const Context& context, Ledger& ledger) {
  for (const TestRule& rule : context.config.policy->test_rules) {
    const auto files = chosen_files(context.code.files(), rule.choice.files);
    if (std::ranges::none_of(files, [&](const File* file) { return context.wants(*file); })) continue;
    for (const TestSubject& subject : chosen_subjects(rule.choice, context.code)) {
      ledger.record(subject.place, subject.name, under(rule.term, context, judge(rule, subject)));
    }
  }
  for (const EvidenceRule& rule : context.config.policy->evidence_rules) judge_evidence(rule, context, ledger);
}

}  // namespace

extern const Rule test_policy{"test-policy", "tests", Severity::warning, "A test that breaks the project's conventions",
                              run};

}  // namespace checkdocs::rules
