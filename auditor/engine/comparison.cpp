#include "engine/comparison.h"

#include <deque>

#include "base/path.h"
#include "engine/cause.h"
#include "source/diff.h"

namespace checkdocs {
namespace {

using Renames = std::map<std::string, std::string>;

// A finding, as it would be named after the change.
struct Candidate {
  const Finding* finding;
  std::string file;
  std::string subject;
  bool is_matched = false;
};

std::vector<Candidate> candidates_of(const std::vector<Finding>& findings, const Renames& renames) {
  std::vector<Candidate> candidates;
  candidates.reserve(findings.size());
  for (const auto& finding : findings) {
    const std::string* moved = lookup(renames, finding.location.file);
    // An unused image or an orphan page is its own subject.
    const bool is_own_name = path_ends_with(finding.location.file, finding.subject);
    candidates.push_back({&finding, moved ? *moved : finding.location.file, is_own_name ? "" : finding.subject});
  }
  return candidates;
}

// Pairs findings of one rule and subject that also agree in `likeness`.
void match(std::vector<Candidate>& old, std::vector<Candidate>& now, std::string (*likeness)(const Candidate&)) {
  const auto key = [&](const Candidate& one) {
    return fmt::format("{}\n{}\n{}", one.finding->rule, one.subject, likeness(one));
  };
  StringMap<std::deque<Candidate*>> waiting;
  for (auto& candidate : old) {
    if (!candidate.is_matched) waiting[key(candidate)].push_back(&candidate);
  }
  for (auto& candidate : now) {
    auto* twins = candidate.is_matched ? nullptr : lookup(waiting, key(candidate));
    if (!twins || twins->empty()) continue;
    candidate.is_matched = twins->front()->is_matched = true;
    twins->pop_front();
  }
}

std::string line_of(const Candidate& candidate) { return std::string(trim(candidate.finding->source_line)); }

// What the base's audit made of the same claim, if it met it.
const Judgement* earlier_judgement(const Audit& base, const Finding& finding, const Renames& renames) {
  const Judgement* found = nullptr;
  for (const auto& run : base.runs) {
    if (run.rule->id != finding.rule) continue;
    for (const auto& judgement : run.judgements) {
      if (judgement.subject != finding.subject) continue;
      const File& file = *judgement.place.file;
      const std::string* moved = lookup(renames, file.path());
      if ((moved ? *moved : file.path()) != finding.location.file) continue;
      if (file.text().line(judgement.place.line()) != finding.source_line) continue;
      if (!found || judgement.verdict.target) found = &judgement;
    }
  }
  return found;
}

// The two audits sample old history at different commits, and a shallow clone may give one of them less. So an old
// removal can come to light with a change that has nothing to do with it.
bool only_came_to_light(const Finding& finding, const Judgement* earlier) {
  const auto cites_commit = [](const Evidence& evidence) { return !evidence.commit.empty(); };
  return !finding.cause && earlier && earlier->verdict.outcome == Verdict::Outcome::unknown &&
         std::ranges::any_of(finding.evidence, cites_commit);
}

}  // namespace

FindingChanges compare_findings(const Audited& base, const Audited& head) {
  const Renames renames = find_renames(*base.project.source.snapshot, *head.project.source.snapshot);
  auto old = candidates_of(base.findings, renames);
  auto now = candidates_of(head.findings, {});
  // The closest likeness goes first, so that of two findings with one subject the right one is left over.
  match(old, now, [](const Candidate& one) { return one.file + "\n" + line_of(one) + "\n" + one.finding->message; });
  match(old, now, [](const Candidate& one) { return one.file + "\n" + line_of(one); });
  match(old, now, [](const Candidate& one) { return one.subject.empty() ? one.file : line_of(one); });
  match(old, now, [](const Candidate& one) { return one.file; });

  FindingChanges comparison;
  Causes causes(base.project, head.project, renames);
  for (const auto& candidate : now) {
    if (candidate.is_matched) continue;
    Finding finding = *candidate.finding;
    const Judgement* earlier = earlier_judgement(base.audit, finding, renames);
    finding.cause = causes.of(finding, earlier ? earlier->verdict.target : Place());
    if (!only_came_to_light(finding, earlier)) comparison.added.push_back(std::move(finding));
  }
  for (const auto& candidate : old) {
    if (!candidate.is_matched) comparison.fixed.push_back(*candidate.finding);
  }
  return comparison;
}

}  // namespace checkdocs
