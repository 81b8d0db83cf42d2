#pragma once

#include <vector>

#include "engine/audit.h"
#include "engine/selection.h"

namespace checkdocs {

Location locate(const Place& place);

// The drifted claims as findings: one for each fault, with fingerprints, worst first.
std::vector<Finding> findings_of(const Audit& audit, const Selection& selection, const Config& config);

}  // namespace checkdocs
