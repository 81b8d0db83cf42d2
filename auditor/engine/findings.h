#pragma once

#include <vector>

#include "engine/audit.h"
#include "engine/selection.h"

namespace checkdocs {

Location locate(const Place& place);

// The drifted claims as findings: one for each fault, with fingerprints, worst first.
struct Findings {
  std::vector<Finding> standing;
  std::vector<Finding> if_new;  // reported only if a base lacks them
  size_t suppressed = 0;        // by comments
};

Findings findings_of(const Audit& audit, const Selection& selection, const Config& config);

// By severity, file, line and column.
void sort_findings(std::vector<Finding>& findings);

}  // namespace checkdocs
