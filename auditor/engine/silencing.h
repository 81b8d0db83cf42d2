#pragma once

#include <optional>
#include <string>

#include "engine/project.h"
#include "model/finding.h"

namespace checkdocs {

// An insertion of the comment that suppresses a finding.
struct Silencer {
  Edit edit;
  bool is_whole_file = false;  // the last resort, where no comment can stand near the finding
};

// Nothing if the file's format has no comments.
std::optional<Silencer> silencer_for(const Project& project, const Finding& finding);

}  // namespace checkdocs
