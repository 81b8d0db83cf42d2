// Whole vendored trees with a plain mark are known by their `Role`. These are the copies that only their content gives
// away, which is too costly to read for every file: ask about one that is about to have a finding.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "base/memo.h"
#include "graph/codebase.h"
#include "graph/ownership.h"

namespace checkdocs {

// Tells the files that were copied from another project, whose faults are that project's to mend.
class Copies {
 public:
  explicit Copies(const Codebase& code);

  bool holds(const File& file) const;

 private:
  bool names_us(const File& file) const;
  bool is_held_by_strangers(const File& file) const;
  bool is_strangers_tree(std::string_view folder) const;

  const Files& files_;
  ProjectNames own_names_;
  std::set<std::string> own_holders_;
  LazyMap<bool> strangers_trees_;
};

}  // namespace checkdocs
