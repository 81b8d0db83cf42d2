#pragma once

#include <vector>

#include "engine/project.h"
#include "model/report.h"
#include "rules/rule.h"

namespace checkdocs {

// Every claim that the rules met, with its verdict. It points into its project.
struct Audit {
  struct RuleRun {
    const Rule* rule;
    std::vector<Judgement> judgements;
  };

  std::vector<RuleRun> runs;
  std::vector<Gap> gaps;
};

Audit judge_project(const Project& project, const Request& request);

// With a base, this audits the base too.
Report make_report(const Project& project, const Request& request, const Audit& audit);

}  // namespace checkdocs
