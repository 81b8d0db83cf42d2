#pragma once

#include <string>
#include <string_view>

#include "graph/word_index.h"

namespace checkdocs {

// Finds the one name of ours that a name, which never existed, is a slip of the pen for. Only long and specific names
// have one: a short look-alike is more likely another project's.
class NearMisses {
 public:
  explicit NearMisses(const Codebase& code);

  // Among the words that the product uses in these ways; empty if there is none, or more than one.
  std::string_view of_name(std::string_view written, Uses ways) const;
  // A whole path, for one written from the root or from `folder`.
  std::string of_path(std::string_view written, std::string_view folder) const;

 private:
  std::string of_whole_path(std::string_view path) const;
  std::string of_bare_name(std::string_view name, std::string_view folder) const;

  const Codebase& code_;
  StringMap<std::vector<std::string_view>> by_outline_;
};

}  // namespace checkdocs
