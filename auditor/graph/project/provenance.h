// Not every file in a repository speaks for it. Whole vendored trees are known by their `Role`; these are the single
// files that only their content, or their place among the tests, gives away.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

// Whether a file is test data or a template, whose words are meant for some other place.
bool is_specimen(const File& file);

// Tells the source files that were copied from another project, whose faults are that project's to mend.
class Copies {
 public:
  explicit Copies(const Codebase& code);

  bool holds(const File& file) const;

 private:
  bool names_us(const File& file) const;
  bool is_held_by_strangers(const File& file) const;

  std::vector<std::string> own_names_;
  std::vector<std::string> own_holders_;  // the words that the project's own copyright notices use
};

}  // namespace checkdocs
