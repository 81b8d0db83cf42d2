#include "engine/audit.h"

#include <array>

#include "engine/findings.h"
#include "engine/selection.h"

namespace checkdocs {
namespace {

std::string branch_of(const Project& project, const Request& request) {
  return request.branch.empty() ? project.source.branch : request.branch;
}

std::vector<Gap> gaps_of(const Project& project, const Audit& audit) {
  std::vector<Gap> gaps = project.source.gaps;
  for (const auto& gap : audit.gaps) {
    if (!holds(gaps, gap)) gaps.push_back(gap);
  }
  for (const File* file : project.files->all()) {
    if (auto problem = file->problem(); !problem.empty()) gaps.push_back({file->path(), std::move(problem)});
  }
  return gaps;
}

Report::Claims count_claims(const Audit& audit) {
  Report::Claims claims;
  for (const auto& run : audit.runs) {
    for (const auto& judgement : run.judgements) {
      claims.verified += judgement.verdict.outcome == Verdict::Outcome::verified ? 1 : 0;
      claims.drifted += judgement.verdict.outcome == Verdict::Outcome::drifted ? 1 : 0;
      claims.unknown += judgement.verdict.outcome == Verdict::Outcome::unknown ? 1 : 0;
    }
  }
  return claims;
}

std::vector<Report::Section> count_sections(const Config& config, const Audit& audit, const Report& report) {
  std::vector<Report::Section> sections;
  const auto section = [&](std::string_view name) -> Report::Section& {
    const auto found =
        std::find_if(sections.begin(), sections.end(), [&](const auto& one) { return one.name == name; });
    return found != sections.end() ? *found : sections.emplace_back(Report::Section{std::string(name)});
  };
  for (const auto& name : config.sections) section(name);
  if (config.sections.empty()) {
    for (const auto& run : audit.runs) section(run.rule->family);
  }
  for (const auto& finding : report.findings) {
    auto& counts = section(finding.section);
    ++*std::array{&counts.info, &counts.warning, &counts.critical}[static_cast<size_t>(finding.severity)];
  }
  for (const auto& gap : report.not_checked) {
    if (holds(config.sections, gap.what)) section(gap.what).not_checked = gap.why;
  }
  return sections;
}

}  // namespace

Audit judge_project(const Project& project, const Request& request) {
  const Selection selection(request, *project.config);
  Context context{*project.code, *project.docs, *project.config, {}, branch_of(project, request)};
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
  return audit;
}

Report make_report(const Project& project, const Request& request, const Audit& audit) {
  constexpr std::array reach_names{"complete", "partial", "none"};
  Report report;
  report.source = {project.source.revision, std::nullopt, branch_of(project, request),
                   reach_names[static_cast<size_t>(project.source.timeline->reach())]};
  report.findings = findings_of(audit, Selection(request, *project.config), *project.config);
  report.claims = count_claims(audit);
  report.not_checked = gaps_of(project, audit);
  report.sections = count_sections(*project.config, audit, report);
  for (const auto& run : audit.runs) {
    report.rules.push_back({std::string(run.rule->id), run.rule->severity, std::string(run.rule->summary)});
  }
  return report;
}

}  // namespace checkdocs
