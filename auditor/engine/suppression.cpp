#include "engine/suppression.h"

#include "base/parallel.h"
#include "graph/policy/suppressions.h"
#include "rules/table.h"

namespace checkdocs {
namespace {

bool covers(const Suppression& suppression, size_t line) {
  return suppression.is_whole_file || (suppression.first_line <= line && line <= suppression.last_line);
}

bool names(std::string_view name, const Rule& rule) { return name == rule.id || name == rule.family; }

// The judgements of one run that stand in a file.
std::span<const Judgement> judgements_in(const Audit::RuleRun& run, const File& file) {
  const auto path = [](const Judgement& judgement) -> const std::string& { return judgement.place.file->path(); };
  return std::ranges::equal_range(run.judgements, file.path(), {}, path);
}

Verdict judge_name(const std::string& name, const Suppression& suppression, const File& file, const Project& project,
                   const Selection& selection, const Audit& audit) {
  if (name.empty()) {
    return drifted("`ignore` names no rule").because("it silences nothing").fixed_by("Write `ignore[RULE] reason`");
  }
  if (!holds(rule_names(), name)) {
    return drifted("`{}` is no rule{}", name, did_you_mean(name, rule_names()))
        .because("`check-docs rules` lists them")
        .fixed_by("Correct the name");
  }

  bool is_decided = false;
  bool lacks_history = false;
  for (const auto& run : audit.runs) {
    if (!names(name, *run.rule)) continue;
    is_decided |= could_report(project, selection, *run.rule);
    for (const auto& [place, subject, verdict] : judgements_in(run, file)) {
      if (!covers(suppression, place.line())) continue;
      if (verdict.outcome == Verdict::Outcome::drifted) return verified(place, "it silences a finding");
      lacks_history |=
          verdict.outcome == Verdict::Outcome::unknown && project.source.timeline->reach() != Timeline::Reach::complete;
    }
  }
  if (!is_decided) return unknown("the rule did not run");
  if (!file.problem().empty()) return unknown("the file was not checked in full");
  if (lacks_history) return unknown("with the whole history, the rule might report something here");
  const auto where = suppression.is_whole_file
                         ? "in this file"
                         : fmt::format("on lines {} to {}", suppression.first_line, suppression.last_line);
  return drifted("the suppression of `{}` silences nothing", name)
      .because(fmt::format("`{}` reports nothing {}", name, where))
      .fixed_by(suppression.names.size() == 1 ? "Remove the comment"
                                              : fmt::format("Remove `{}` from the comment", name));
}

}  // namespace

bool is_suppressed(const File& file, size_t line, const Rule& rule) {
  return std::ranges::any_of(suppressions_in(file), [&](const Suppression& suppression) {
    const auto names_rule = [&](const Suppression::Name& name) { return names(name.text, rule); };
    return covers(suppression, line) && std::ranges::any_of(suppression.names, names_rule);
  });
}

std::vector<Judgement> judge_suppressions(const Project& project, const Selection& selection, const Audit& audit) {
  Ledger ledger;
  const auto& files = project.files->all();
  parallel_for(files.size(), [&](size_t index) {
    const File& file = *files[index];
    if (!selection.wants(file)) return;
    for (const auto& suppression : suppressions_in(file)) {
      if (suppression.is_in_example) continue;
      for (const auto& [name, span] : suppression.names) {
        ledger.record({&file, span}, name.empty() ? "ignore" : name,
                      judge_name(name, suppression, file, project, selection, audit));
      }
    }
  });
  return ledger.take_judgements();
}

}  // namespace checkdocs
