#include "engine/findings.h"

#include <tuple>

namespace checkdocs {
namespace {

Finding to_finding(const Rule& rule, const Judgement& judgement, Severity severity, const Config& config) {
  const auto& [place, subject, verdict] = judgement;
  Finding finding{.rule = std::string(rule.id),
                  .section = verdict.section,
                  .severity = severity,
                  .location = locate(place),
                  .source_line = std::string(place.file->text().line(place.line())),
                  .subject = subject,
                  .message = verdict.message,
                  .evidence = verdict.evidence,
                  .fix = verdict.fix};
  if (finding.section.empty()) finding.section = config.section_of(rule.id, rule.family, place.file->path());
  if (finding.section.empty()) finding.section = rule.family;
  for (const auto& replacement : verdict.replacements) {
    finding.edits.push_back({locate(replacement.place.value_or(place)), replacement.text});
  }
  return finding;
}

// Two rules that stumble over the same words have met the same fault. Not so the rules of a project's own policy, nor
// omissions, which stand wherever there is room for them.
bool is_same_fault(const Finding& a, const Finding& b) {
  const auto is_untrue = [](const Finding& finding) {
    return finding.rule.starts_with("stale-") || finding.rule.starts_with("broken-") ||
           is_one_of(finding.rule, {"signature-mismatch", "list-mismatch"});
  };
  return a.rule != b.rule && is_untrue(a) && is_untrue(b) && a.location.begin < b.location.end &&
         b.location.begin < a.location.end && (contains(a.subject, b.subject) || contains(b.subject, a.subject));
}

// Keeps the worst of the findings for one fault, then the one with an edit, then the first in the table of rules.
void drop_repeats(std::vector<Finding>& findings) {
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return std::tuple(std::string_view(a.location.file), a.location.begin.line, b.severity, a.edits.empty()) <
           std::tuple(std::string_view(b.location.file), b.location.begin.line, a.severity, b.edits.empty());
  });
  std::vector<Finding> kept;
  size_t line_start = 0;
  for (auto& finding : findings) {
    const bool same_line = !kept.empty() && kept.back().location.file == finding.location.file &&
                           kept.back().location.begin.line == finding.location.begin.line;
    if (!same_line) line_start = kept.size();
    const auto repeats = [&](const Finding& other) { return is_same_fault(finding, other); };
    if (std::none_of(kept.begin() + line_start, kept.end(), repeats)) kept.push_back(std::move(finding));
  }
  findings = std::move(kept);
}

auto place_order(const Finding& finding) {
  return std::tie(finding.location.file, finding.location.begin, finding.rule, finding.subject, finding.message);
}

// No line number goes in, so that a fingerprint survives edits above it.
void add_fingerprints(std::vector<Finding>& findings) {
  StringMap<size_t> ordinals;
  for (auto& finding : findings) {
    const auto key = fmt::format("{}\n{}\n{}", finding.rule, finding.location.file, finding.subject);
    finding.fingerprint = fmt::format("{:016x}", stable_hash(fmt::format("{}\n{}", key, ordinals[key]++)));
  }
}

}  // namespace

Location locate(const Place& place) {
  const Text& text = place.file->text();
  return {place.file->path(), text.position(place.span.begin), text.position(place.span.end)};
}

std::vector<Finding> findings_of(const Audit& audit, const Selection& selection, const Config& config) {
  std::vector<Finding> findings;
  for (const auto& [rule, judgements] : audit.runs) {
    for (const auto& judgement : judgements) {
      if (judgement.verdict.outcome != Verdict::Outcome::drifted || judgement.verdict.only_if_new) continue;
      if (const auto severity = selection.severity(*rule, judgement)) {
        findings.push_back(to_finding(*rule, judgement, *severity, config));
      }
    }
  }
  drop_repeats(findings);
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return place_order(a) < place_order(b); });
  add_fingerprints(findings);
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding& a, const Finding& b) { return a.severity > b.severity; });
  return findings;
}

}  // namespace checkdocs
