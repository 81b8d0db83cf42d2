#pragma once

#include <string_view>
#include <vector>

#include "code/words.h"
#include "graph/codebase.h"
#include "graph/history/past_files.h"

namespace checkdocs {

// A past version in which a name was used in some ways.
struct Sighting {
  const PastFile* file;
  Uses uses;
};

// Where past versions of files defined names, took parameters and read variables. What was read for one codebase is
// not read again for another with the same past.
class Sightings {
 public:
  // The versions are newest first, and must outlive it.
  Sightings(const Codebase& code, const std::vector<const PastFile*>& versions);

  // For each way of using the name, the newest version of each file that did; in no set order.
  std::vector<Sighting> of(std::string_view name) const;

 private:
  struct Archive;

  const Archive& archive_;
  std::vector<std::vector<const PastFile*>> lineages_;  // by their number in the archive; empty if not one of ours
};

}  // namespace checkdocs
