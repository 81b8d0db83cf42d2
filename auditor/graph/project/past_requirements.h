// What the packaging and build files asked for when some words of a page were written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/project/packaging.h"
#include "source/timeline.h"

namespace checkdocs {

struct PastRequirements {
  Commit commit;  // that wrote the words
  std::vector<std::string>
      constraints;  // on the name, by the file of today's requirement or a packaging file beside it
};

// Nothing if history does not show when the words came.
std::optional<PastRequirements> requirements_when_written(Place words, const Declared& today, const Codebase& code);

}  // namespace checkdocs
