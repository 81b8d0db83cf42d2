#include <fmt/format.h>

#include "reports/formats.h"
#include "reports/markdown_text.h"
#include "reports/wording.h"

namespace checkdocs {
namespace {

std::string render_finding(const Finding& finding) {
  std::vector<std::string> evidence;
  evidence.reserve(finding.evidence.size());
  for (const auto& piece : finding.evidence) evidence.push_back(markdown_text(describe(piece)));
  if (finding.cause) evidence.push_back("caused by the change at " + markdown_text(describe_line(*finding.cause)));
  return fmt::format(
      "### [{}] File: {}\n\n**Issue:** {} (line {}, {}).\n**Evidence:** {}.\n**Fix:** {}.\n**Severity:** {}\n\n",
      markdown_text(finding.section), markdown_text(finding.location.file), markdown_text(finding.message),
      finding.location.begin.line, finding.rule, join(evidence, "; "), markdown_text(without_suffix(finding.fix, ".")),
      to_string(finding.severity));
}

std::string render_row(const Report::Section& section) {
  const size_t issues = section.critical + section.warning + section.info;
  const std::string name = markdown_text(section.name);
  if (section.not_checked.empty()) {
    return fmt::format("| {} | {} | {} | {} | {} |\n", name, issues, section.critical, section.warning, section.info);
  }
  const std::string why = markdown_text(section.not_checked);
  if (issues == 0) return fmt::format("| {} | not checked: {} | | | |\n", name, why);
  return fmt::format("| {} | {} (in part not checked: {}) | {} | {} | {} |\n", name, issues, why, section.critical,
                     section.warning, section.info);
}

std::string render_upstream(const Upstream& upstream, const std::string& section) {
  std::string out = fmt::format("## {}\n\n{}.\n\n", section.empty() ? "Upstream" : markdown_text(section),
                                markdown_text(describe(upstream)));
  for (const auto& path : upstream.conflicts)
    out += "- **Conflict**, so upstream's side was read: " + markdown_text(path) + "\n";
  for (const auto& landed : upstream.landed) out += "- " + markdown_text(describe(landed)) + "\n";
  return out.ends_with("\n\n") ? out : out + "\n";
}

}  // namespace

std::string render_markdown(const Report& report, const Style& /*style*/) {
  std::string out = "# Documentation audit\n\n";
  out += fmt::format("{}. {}.\n\n", describe_counts(report), describe_claims(report));
  if (report.upstream) out += render_upstream(*report.upstream, report.upstream_section);
  if (!report.findings.empty()) out += "## Findings\n\n";
  for (const auto& section : report.sections) {
    for (const auto& finding : report.findings) {
      if (finding.section == section.name) out += render_finding(finding);
    }
  }
  if (!report.not_checked.empty()) {
    out += "## Not checked\n\n";
    for (const auto& gap : report.not_checked) {
      out += fmt::format("- **{}**: {}\n", markdown_text(gap.what), markdown_text(gap.why));
    }
    out += "\n";
  }
  out += "## Summary\n\n| Section | Issues | Critical | Warnings | Info |\n|---|---|---|---|---|\n";
  for (const auto& section : report.sections) out += render_row(section);
  return out;
}

}  // namespace checkdocs
