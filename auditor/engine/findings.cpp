#include "engine/findings.h"

#include <algorithm>
#include <tuple>

#include "base/unicode.h"
#include "engine/suppression.h"
#include "prose/document.h"

namespace checkdocs {
namespace {

struct Draft {
  Finding finding;
  const Rule* rule;
  const Judgement* judgement;
};

// Other pages link to a heading by its words, and RST draws its tables by column.
bool breaks_layout(const Place& place, std::string_view replacement) {
  if (!is_doc(place.file->language())) return false;
  return std::ranges::any_of(place.file->document().blocks, [&](const Block& block) {
    if (!block.span.contains(place.span)) return false;
    if (block.kind == Block::Kind::heading) return true;
    if (block.kind != Block::Kind::table) return false;
    const auto drawing = trim_left(place.file->text().slice(block.span));
    return (drawing.starts_with("+-") || drawing.starts_with("==")) &&
           display_width(replacement) != display_width(place.text());
  });
}

std::vector<Edit> edits_of(const Judgement& judgement) {
  std::vector<Edit> edits;
  for (const auto& replacement : judgement.verdict.replacements) {
    const Place place = replacement.place.value_or(judgement.place);
    if (breaks_layout(place, replacement.text)) return {};
    edits.push_back({locate(place), replacement.text});
  }
  return edits;
}

// A generated page may be one line of megabytes, with a thousand findings on it.
std::string quote_line(const Place& place) {
  constexpr size_t longest_line = size_t{16} << 10;
  const auto line = place.file->text().line(place.line());
  return line.size() <= longest_line ? std::string(line) : "";
}

Finding to_finding(const Rule& rule, const Judgement& judgement, Severity severity, const Config& config) {
  const auto& [place, subject, verdict] = judgement;
  Finding finding{.rule = std::string(rule.id),
                  .section = verdict.section,
                  .severity = severity,
                  .location = locate(place),
                  .source_line = quote_line(place),
                  .subject = subject,
                  .message = verdict.message,
                  .evidence = verdict.evidence,
                  .fix = verdict.fix,
                  .edits = edits_of(judgement)};
  if (finding.section.empty()) finding.section = config.section_of(rule.id, rule.family, place.file->path());
  if (finding.section.empty()) finding.section = rule.family;
  return finding;
}

// Two rules that stumble over the same words have met the same fault. Not so the rules about wording or tests, which
// have another complaint.
bool is_same_fault(const Finding& a, const Finding& b) {
  const auto is_about_a_name = [](const Finding& finding) {
    return finding.rule.starts_with("stale-") || finding.rule.starts_with("broken-") ||
           finding.rule.starts_with("undocumented-") ||
           is_one_of(finding.rule, {"signature-mismatch", "list-mismatch", "expectation"});
  };
  return a.rule != b.rule && is_about_a_name(a) && is_about_a_name(b) && a.location.begin < b.location.end &&
         b.location.begin < a.location.end && (contains(a.subject, b.subject) || contains(b.subject, a.subject));
}

// Keeps the worst of the findings for one fault, then the one with an edit, then the first in the table of rules.
void drop_repeats(std::vector<Draft>& drafts) {
  const auto line_of = [](const Draft& draft) {
    return std::tie(draft.finding.location.file, draft.finding.location.begin.line);
  };
  std::ranges::stable_sort(drafts, {}, [&](const Draft& draft) {
    return std::tuple(line_of(draft), -static_cast<int>(draft.finding.severity), draft.finding.edits.empty());
  });
  std::vector<Draft> kept;
  size_t line_start = 0;
  for (auto& draft : drafts) {
    if (kept.empty() || line_of(kept.back()) != line_of(draft)) line_start = kept.size();
    // No real line has this many faults, and comparing each with all would be quadratic.
    constexpr size_t most_compared = 64;
    if (kept.size() - line_start > most_compared) ++line_start;
    const auto repeats = [&](const Draft& other) { return is_same_fault(draft.finding, other.finding); };
    const auto first = std::find_if(kept.begin() + line_start, kept.end(), repeats);
    if (first == kept.end()) {
      kept.push_back(std::move(draft));
    } else if (first->judgement->verdict.section.empty() && !draft.judgement->verdict.section.empty()) {
      first->finding.section = draft.finding.section;
    }
  }
  drafts = std::move(kept);
}

auto place_order(const Finding& finding) {
  return std::tie(finding.location.file, finding.location.begin, finding.rule, finding.subject, finding.message);
}

// No line number goes into a fingerprint, so that it survives edits above it.
std::vector<Finding> finish(std::vector<Draft> drafts, StringMap<size_t>& ordinals, size_t& suppressed) {
  drop_repeats(drafts);
  std::ranges::stable_sort(drafts, {}, [](const Draft& draft) { return place_order(draft.finding); });
  std::vector<Finding> findings;
  for (auto& [finding, rule, judgement] : drafts) {
    const auto key = fmt::format("{}\n{}\n{}", finding.rule, finding.location.file, finding.subject);
    finding.fingerprint = fmt::format("{:016x}", stable_hash(fmt::format("{}\n{}", key, ordinals[key]++)));
    if (!is_suppressed(*judgement->place.file, finding.location.begin.line, *rule)) {
      findings.push_back(std::move(finding));
    } else if (!judgement->verdict.only_if_new) {
      ++suppressed;
    }
  }
  sort_findings(findings);
  return findings;
}

}  // namespace

Location locate(const Place& place) {
  const Text& text = place.file->text();
  return {place.file->path(), text.position(place.span.begin), text.position(place.span.end)};
}

Findings findings_of(const Audit& audit, const Selection& selection, const Config& config) {
  std::vector<Draft> standing;
  std::vector<Draft> if_new;
  for (const auto& [rule, judgements] : audit.runs) {
    for (const auto& judgement : judgements) {
      if (judgement.verdict.outcome != Verdict::Outcome::drifted) continue;
      if (const auto severity = selection.severity(*rule, judgement)) {
        auto& drafts = judgement.verdict.only_if_new ? if_new : standing;
        drafts.push_back({to_finding(*rule, judgement, *severity, config), rule, &judgement});
      }
    }
  }
  Findings findings;
  StringMap<size_t> ordinals;
  findings.standing = finish(std::move(standing), ordinals, findings.suppressed);
  findings.if_new = finish(std::move(if_new), ordinals, findings.suppressed);
  return findings;
}

void sort_findings(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple(-static_cast<int>(finding.severity), place_order(finding));
  });
}

}  // namespace checkdocs
