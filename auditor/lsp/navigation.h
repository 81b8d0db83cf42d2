// Between a claim in the docs and the code that it is about.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/live.h"

namespace checkdocs::lsp {

struct Explanation {
  Place place;
  std::string markdown;
};

// What the audit knows of the claim at an offset: the code behind it, or why it has drifted.
std::optional<Explanation> explain_claim(const Judged& judged, const File& file, size_t offset);
// What the claim at an offset refers to.
std::vector<Place> targets_of_claim(const Judged& judged, const File& file, size_t offset);
// Where the docs mention the name at an offset; away from any name, its file.
std::vector<Place> mentions_of(const Project& project, const File& file, size_t offset);

}  // namespace checkdocs::lsp
