#include <fmt/format.h>

#include "base/unicode.h"
#include "reports/formats.h"
#include "reports/wording.h"

namespace checkdocs {
namespace {

std::string escape_message(std::string_view text) { return replace_all(replace_all(text, "%", "%25"), "\n", "%0A"); }

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_message(printable(text)), ":", "%3A"), ",", "%2C");
}

std::string_view level_of(Severity severity) {
  return severity == Severity::critical ? "error" : severity == Severity::warning ? "warning" : "notice";
}

std::string properties_of(const Finding& finding) {
  const auto& [file, begin, end] = finding.cause.value_or(finding.location);
  std::string out = fmt::format("file={},line={}", escape_property(file), begin.line);
  if (!finding.cause && end.line != begin.line) out += fmt::format(",endLine={}", end.line);
  // GitHub takes columns only within one line.
  if (!finding.cause && end.line == begin.line) out += fmt::format(",col={},endColumn={}", begin.column, end.column);
  return out + ",title=" + escape_property("check-docs " + finding.rule);
}

std::string annotation(const std::vector<const Finding*>& group) {
  const Finding& first = *group.front();
  std::string message = first.cause ? "This change makes the docs wrong:\n" : "";
  for (const Finding* finding : group) {
    if (finding->cause) message += printable(describe_line(finding->location)) + ": ";
    message += printable(finding->message) + "\n";
  }
  for (const auto& evidence : first.evidence) message += printable(describe(evidence)) + "\n";
  message += "Fix: " + printable(first.fix);
  return fmt::format("::{} {}::{}\n", level_of(first.severity), properties_of(first), escape_message(message));
}

}  // namespace

// GitHub shows ten annotations of each level, so the findings that one line caused share one.
std::string render_github(const Report& report, const Style& /*style*/) {
  std::vector<std::vector<const Finding*>> groups;
  StringMap<size_t> by_cause;
  for (const auto& finding : report.findings) {
    const size_t index =
        finding.cause ? by_cause.emplace(describe_line(*finding.cause), groups.size()).first->second : groups.size();
    if (index == groups.size()) groups.emplace_back();
    groups[index].push_back(&finding);
  }
  std::string out;
  for (const auto& group : groups) out += annotation(group);
  return out + fmt::format("{}. {}.\n", describe_counts(report), describe_claims(report));
}

std::string render_job_summary(const Report& report) {
  constexpr size_t most_bytes = 1'000'000;  // GitHub drops a summary of over 1 MiB
  std::string summary = render_markdown(report, {});
  if (summary.size() <= most_bytes) return summary;
  summary.resize(summary.rfind('\n', most_bytes));
  return summary + "\n\nThe list is cut here, to fit. `--report markdown=FILE` writes all of it.\n";
}

}  // namespace checkdocs
