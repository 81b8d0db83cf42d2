#include "engine/audit.h"

#include <utility>

#include "base/parallel.h"
#include "engine/selection.h"
#include "engine/suppression.h"
#include "graph/project/copies.h"
#include "graph/project/provenance.h"
#include "rules/policy/sphinx_build.h"

namespace checkdocs {
namespace {

// Sphinx warns of many faults that our own rules have found, with better evidence.
void drop_repeated_warnings(Audit::RuleRun& build, const Audit& audit) {
  for (const auto& run : audit.runs) {
    if (&run == &build) continue;
    for (const auto& own : run.judgements) {
      if (own.verdict.outcome != Verdict::Outcome::drifted) continue;
      std::erase_if(build.judgements, [&](const Judgement& warning) { return repeats_own_finding(warning, own); });
    }
  }
}

// Rules of policy hold for every file that a config selects; the others only for what the project itself says.
void excuse_others_words(Audit::RuleRun& run, const Codebase& code) {
  if (!is_one_of(run.rule->family, {"links", "names", "api"})) return;
  const File* file = nullptr;
  std::string_view excuse;
  for (auto& judgement : run.judgements) {
    if (judgement.verdict.outcome != Verdict::Outcome::drifted) continue;
    if (std::exchange(file, judgement.place.file) != judgement.place.file) {
      excuse = {};
      if (is_specimen(*file)) excuse = "the file is a template or a test's input";
      if (code.view<Copies>().holds(*file)) excuse = "the file is another project's";
    }
    if (!excuse.empty()) judgement.verdict = unknown(std::string(excuse));
  }
}

// A page of megabytes can hold a million faults, and a finding takes kilobytes to report. The judgements are in order.
void drop_surplus_findings(Audit::RuleRun& run, std::vector<Gap>& gaps) {
  constexpr size_t most_in_file = 2000;
  const File* file = nullptr;
  size_t count = 0;
  std::erase_if(run.judgements, [&](const Judgement& judgement) {
    if (judgement.verdict.outcome != Verdict::Outcome::drifted) return false;
    count = std::exchange(file, judgement.place.file) == judgement.place.file ? count + 1 : 1;
    if (count == most_in_file + 1) {
      gaps.push_back(
          {file->path(), fmt::format("only its first {} findings of {} are listed", most_in_file, run.rule->id)});
    }
    return count > most_in_file;
  });
}

}  // namespace

Audit judge_project(const Project& project, const Request& request) {
  const Selection selection(request, *project.config);
  Context context{*project.code, *project.docs, *project.config, {}, project.branch, project.probes.get()};
  context.wants = [&](const File& file) { return selection.wants(file); };
  for (const File* page : project.docs->pages()) {
    if (selection.wants(*page)) context.pages.push_back(page);
  }

  context.has_base = !request.base.empty() || request.upstream;

  const auto& rules = selection.rules();
  Audit audit{std::vector<Audit::RuleRun>(rules.size())};
  std::vector<Ledger> ledgers(rules.size());
  std::mutex progress_mutex;
  size_t started = 0;
  const auto run_rule = [&](size_t index) {
    const Rule& rule = *rules[index];
    if (const std::lock_guard lock(progress_mutex); request.progress)
      request.progress(rule.id, started++, rules.size());
    if (rule.run) rule.run(context, ledgers[index]);
    auto judgements = ledgers[index].take_judgements();
    std::erase_if(judgements, [&](const Judgement& judgement) { return !selection.wants(*judgement.place.file); });
    audit.runs[index] = {&rule, std::move(judgements)};
    excuse_others_words(audit.runs[index], *project.code);
  };
  // Side by side, one rule's parallel steps fill the cores that another's serial ones leave idle.
  if (request.one_rule_at_a_time) {
    for (size_t index = 0; index < rules.size(); ++index) run_rule(index);
  } else {
    parallel_for(rules.size(), run_rule);
  }
  for (auto& ledger : ledgers) {
    for (auto& gap : ledger.take_gaps()) audit.gaps.push_back(std::move(gap));
  }
  for (auto& run : audit.runs) {
    if (run.rule->id == "sphinx-build") drop_repeated_warnings(run, audit);
    if (run.rule->id == "unused-suppression") run.judgements = judge_suppressions(project, selection, audit);
  }
  for (auto& run : audit.runs) drop_surplus_findings(run, audit.gaps);
  return audit;
}

}  // namespace checkdocs
