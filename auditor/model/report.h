#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/baseline_entry.h"
#include "model/finding.h"
#include "model/gap.h"
#include "model/upstream.h"

namespace checkdocs {

struct Coverage;
struct GraphData;

// A finished audit: all that a report format may know.
struct Report {
  struct Source {
    std::optional<std::string> revision;
    std::optional<std::string> base;
    std::string branch;
    std::string history;  // complete, partial or none
  };
  struct Section {
    std::string name;
    size_t critical = 0;
    size_t warning = 0;
    size_t info = 0;
    std::string not_checked;  // what the section lacked, if it could not run
  };
  struct Claims {
    size_t verified = 0;
    size_t drifted = 0;
    size_t unknown = 0;
  };
  struct RuleSummary {
    std::string id;
    Severity severity = Severity::warning;
    std::string summary;
    std::string_view page;  // its manual, in Markdown
  };
  struct Change {
    size_t fixed = 0;  // findings of the base that are gone
    size_t old = 0;    // findings that the base has too, which are left out
  };

  Source source;
  std::vector<Finding> findings;   // by severity, file, line and column
  std::vector<Section> sections;   // clean ones too
  std::vector<RuleSummary> rules;  // those that ran
  Claims claims;
  size_t suppressed = 0;  // by comments and by the baseline
  size_t baselined = 0;
  std::vector<BaselineEntry> stale_baseline;
  std::optional<Change> change;  // against a base
  std::optional<Upstream> upstream;
  std::string upstream_section;  // the section that tells of it, if the config names one
  std::string patch;             // of the findings' edits
  std::vector<Gap> not_checked;
  std::shared_ptr<const GraphData> graph;    // only on request
  std::shared_ptr<const Coverage> coverage;  // with the graph

  size_t count(Severity severity) const {
    return std::count_if(findings.begin(), findings.end(),
                         [&](const Finding& finding) { return finding.severity == severity; });
  }
};

}  // namespace checkdocs
