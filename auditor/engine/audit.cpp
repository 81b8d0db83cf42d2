#include "engine/audit.h"

#include "engine/selection.h"
#include "engine/suppression.h"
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

}  // namespace

Audit judge_project(const Project& project, const Request& request) {
  const Selection selection(request, *project.config);
  Context context{*project.code, *project.docs, *project.config, {}, project.branch, project.probes.get()};
  context.wants = [&](const File& file) { return selection.wants(file); };
  for (const File* page : project.docs->pages()) {
    if (selection.wants(*page)) context.pages.push_back(page);
  }

  Audit audit;
  for (const Rule* rule : selection.rules()) {
    if (request.progress) request.progress(rule->id, audit.runs.size(), selection.rules().size());
    Ledger ledger;
    if (rule->run) rule->run(context, ledger);
    auto judgements = ledger.take_judgements();
    std::erase_if(judgements, [&](const Judgement& judgement) { return !selection.wants(*judgement.place.file); });
    audit.runs.push_back({rule, std::move(judgements)});
    for (auto& gap : ledger.take_gaps()) audit.gaps.push_back(std::move(gap));
  }
  for (auto& run : audit.runs) {
    if (run.rule->id == "sphinx-build") drop_repeated_warnings(run, audit);
    if (run.rule->id == "unused-suppression") run.judgements = judge_suppressions(project, selection, audit);
  }
  return audit;
}

}  // namespace checkdocs
