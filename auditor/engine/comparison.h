#pragma once

#include <vector>

#include "engine/audit.h"

namespace checkdocs {

// One side of a comparison.
struct Audited {
  const Project& project;
  const Audit& audit;
  const std::vector<Finding>& findings;
};

struct FindingChanges {
  std::vector<Finding> added;  // those of the head that the base lacks, in order, each with its cause if it has one
  std::vector<Finding> fixed;  // those of the base that the head lacks
};

// Moved lines and renamed files don't make an old finding new.
FindingChanges compare_findings(const Audited& base, const Audited& head);

}  // namespace checkdocs
