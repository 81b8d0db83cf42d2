#include "reports/wording.h"

#include <fmt/format.h>

namespace checkdocs {

std::string describe(const Evidence& evidence) {
  if (evidence.file.empty() || contains(evidence.text, evidence.file)) return evidence.text;
  if (evidence.line == 0) return fmt::format("{} ({})", evidence.text, evidence.file);
  return fmt::format("{} ({}:{})", evidence.text, evidence.file, evidence.line);
}

std::string describe_counts(const Report& report) {
  std::vector<std::string> parts;
  if (const size_t count = report.count(Severity::critical)) parts.push_back(fmt::format("{} critical", count));
  if (const size_t count = report.count(Severity::warning)) parts.push_back(count_of(count, "warning"));
  if (const size_t count = report.count(Severity::info)) parts.push_back(fmt::format("{} info", count));
  if (parts.empty()) parts.emplace_back("No findings");
  if (report.suppressed != 0) parts.push_back(fmt::format("{} suppressed", report.suppressed));
  return join(parts, ", ");
}

std::string describe_claims(const Report& report) {
  const auto& [verified, drifted, unknown] = report.claims;
  return fmt::format("{}: {} verified, {} drifted, {} unknown", count_of(verified + drifted + unknown, "claim"),
                     verified, drifted, unknown);
}

}  // namespace checkdocs
