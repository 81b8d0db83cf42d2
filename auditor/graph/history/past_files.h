#pragma once

#include <string>
#include <vector>

#include "source/timeline.h"

namespace checkdocs {

// A version of a file that the snapshot no longer has.
struct PastFile {
  std::string path;
  std::string id;
  size_t state = 0;        // the newest sampled state that has it
  size_t newer_state = 0;  // the sample after that, which does not
  bool was_deleted = false;
  // How much it is worth reading, if not all can be: recent and long-lived versions, and last ones, come first.
  int priority = 0;
};

// Compares every recent state, and then ever sparser ones, so that the cost grows only with the logarithm of the
// repository's age. Newest first.
std::vector<PastFile> sample_past_files(const Timeline& timeline);

// The oldest state of the unbroken run, from `lacks` towards `has`, in which `is_there` is false. That state's commit
// took the thing away.
template <typename Test>
size_t bisect_removal(size_t lacks, size_t has, const Test& is_there) {
  while (has - lacks > 1) {
    const size_t middle = lacks + (has - lacks) / 2;
    (is_there(middle) ? has : lacks) = middle;
  }
  return lacks;
}

}  // namespace checkdocs
