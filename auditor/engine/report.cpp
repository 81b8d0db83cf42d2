#include <algorithm>
#include <array>

#include "base/path.h"
#include "engine/audit.h"
#include "engine/baseline.h"
#include "engine/comparison.h"
#include "engine/findings.h"
#include "rules/table.h"

namespace checkdocs {
namespace {

std::vector<Gap> gaps_of(const Project& project, const Audit& audit) {
  std::vector<Gap> gaps = project.source.gaps;
  const std::string section = project.config->section_of(upstream_step, upstream_step, "");
  if (!section.empty() && !project.upstream) gaps.push_back({section, "needs --upstream"});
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
    const auto found = std::ranges::find(sections, name, &Report::Section::name);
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

bool is_in_paths(const Request& request, std::string_view file) {
  const auto covers = [&](const std::string& path) { return is_within(file, path); };
  return request.paths.empty() || std::ranges::any_of(request.paths, covers);
}

std::vector<Finding> all_of(Findings findings) {
  std::ranges::move(findings.if_new, std::back_inserter(findings.standing));
  sort_findings(findings.standing);
  return std::move(findings.standing);
}

FindingChanges compare_with(const Source& source, const Audited& head, Request request) {
  // A file may have moved into the paths from anywhere.
  request.paths.clear();
  const Project base = reopen_project(head.project, source);
  const Audit audit = judge_project(base, request);
  auto findings = all_of(findings_of(audit, Selection(request, *base.config), *base.config));
  // The base is audited with the head's config, but a fault in a line that the change added to it is not the base's.
  std::erase_if(findings, [&](const Finding& finding) {
    const File* file = base.files->find(finding.location.file);
    return head.project.files->find(finding.location.file) &&
           (!file || !contains(file->text().view(), finding.source_line));
  });
  return compare_findings({base, audit, findings}, head);
}

void keep_what_is_new(const Project& project, const Request& request, const Audit& audit, Findings findings,
                      Report& report) {
  if (project.base) {
    const auto all = all_of(std::move(findings));
    FindingChanges comparison = compare_with(*project.base, {project, audit, all}, request);
    const auto is_wanted = [&](const Finding& finding) { return is_in_paths(request, finding.location.file); };
    report.change = {.fixed = static_cast<size_t>(std::ranges::count_if(comparison.fixed, is_wanted)),
                     .old = all.size() - comparison.added.size()};
    report.findings = std::move(comparison.added);
  } else if (project.upstream && !findings.if_new.empty()) {
    findings.if_new = compare_with(project.upstream->tip, {project, audit, findings.if_new}, request).added;
    report.findings = all_of(std::move(findings));
  } else {
    report.findings = std::move(findings.standing);
  }
}

void hide_baseline(const Project& project, const Request& request, const Selection& selection,
                   std::vector<Finding> findings, Report& report) {
  auto& stale = report.stale_baseline = apply_baseline(request.baseline, *project.files, findings);
  // An entry says nothing if this run did not look for it.
  std::erase_if(stale, [&](const BaselineEntry& entry) {
    const Rule* rule = find_rule(entry.rule);
    return !is_in_paths(request, entry.file) || (rule && !could_report(project, selection, *rule));
  });
  StringSet unlisted;
  for (const auto& finding : findings) unlisted.insert(finding.fingerprint);
  report.baselined =
      std::erase_if(report.findings, [&](const Finding& one) { return !unlisted.contains(one.fingerprint); });
  report.suppressed += report.baselined;
}

}  // namespace

Report make_report(const Project& project, const Request& request, const Audit& audit) {
  constexpr std::array reach_names{"complete", "partial", "none"};
  const Selection selection(request, *project.config);
  Report report;
  report.source = {project.source.revision, project.base ? project.base->revision : std::nullopt, project.branch,
                   reach_names[static_cast<size_t>(project.source.timeline->reach())]};
  if (project.upstream) report.upstream = project.upstream->upstream;
  report.claims = count_claims(audit);
  report.not_checked = gaps_of(project, audit);

  const Findings findings = findings_of(audit, selection, *project.config);
  report.suppressed = findings.suppressed;
  keep_what_is_new(project, request, audit, findings, report);
  if (!request.baseline.empty()) hide_baseline(project, request, selection, all_of(findings), report);

  report.sections = count_sections(*project.config, audit, report);
  report.upstream_section = project.config->section_of(upstream_step, upstream_step, "");
  for (const auto& [rule, judgements] : audit.runs) {
    report.rules.push_back({std::string(rule->id), rule->severity, std::string(rule->summary), page_of(*rule)});
  }
  return report;
}

}  // namespace checkdocs
