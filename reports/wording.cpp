#include "reports/wording.h"

#include <fmt/format.h>

namespace checkdocs {

std::string describe(const Evidence& evidence) {
  if (evidence.file.empty() || contains(evidence.text, evidence.file)) return evidence.text;
  if (evidence.line == 0) return fmt::format("{} ({})", evidence.text, evidence.file);
  return fmt::format("{} ({}:{})", evidence.text, evidence.file, evidence.line);
}

std::string describe_line(const Location& location) { return fmt::format("{}:{}", location.file, location.begin.line); }

std::string describe_in_full(const Finding& finding) {
  std::vector<std::string> notes;
  notes.reserve(finding.evidence.size() + 1);
  for (const auto& evidence : finding.evidence) notes.push_back(describe(evidence));
  if (finding.cause) notes.push_back("caused by the change at " + describe_line(*finding.cause));
  return fmt::format("{}: {}. Fix: {}", finding.message, join(notes, "; "), finding.fix);
}

std::string describe(const Upstream& upstream) {
  std::string text =
      fmt::format("Fetched {}/{} at {:.7} from {}", upstream.remote, upstream.branch, upstream.revision, upstream.url);
  if (upstream.merge_base.empty()) return text;
  return text + fmt::format("; {} landed since the merge base, {:.7}", count_of(upstream.landed.size(), "commit"),
                            upstream.merge_base);
}

std::string describe(const Upstream::Landed& landed) {
  return fmt::format("{:.7} {} {}", landed.commit, landed.date, landed.subject);
}

std::string describe_counts(const Report& report, std::string_view info_remark) {
  std::vector<std::string> parts;
  if (const size_t count = report.count(Severity::critical)) parts.push_back(fmt::format("{} critical", count));
  if (const size_t count = report.count(Severity::warning)) parts.push_back(count_of(count, "warning"));
  if (const size_t count = report.count(Severity::info)) parts.push_back(fmt::format("{} info{}", count, info_remark));
  if (parts.empty()) parts.emplace_back(report.change ? "No new findings" : "No findings");
  if (report.change)
    parts.push_back(fmt::format("{} fixed, {} already in the base", report.change->fixed, report.change->old));
  if (report.suppressed != 0) parts.push_back(fmt::format("{} suppressed", report.suppressed));
  if (const size_t count = report.stale_baseline.size())
    parts.push_back(fmt::format("{} stale in the baseline", count));
  return join(parts, ", ");
}

std::string describe_claims(const Report& report) {
  const auto& [verified, drifted, unknown] = report.claims;
  return fmt::format("{}: {} verified, {} drifted, {} unknown", count_of(verified + drifted + unknown, "claim"),
                     verified, drifted, unknown);
}

}  // namespace checkdocs
