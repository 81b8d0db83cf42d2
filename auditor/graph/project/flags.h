#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

// The long flags that the project's programs spell in strings, whatever library parses them. A view of the codebase.
class Flags {
 public:
  explicit Flags(const Codebase& code);

  // One place in each file that has it.
  std::vector<Place> places_of(std::string_view flag) const;
  const std::map<std::string, std::vector<Place>, std::less<>>& all() const { return all_; }
  // Whether any source file has its words in this order: some libraries make flags of the names of fields.
  bool may_be_spelled(std::string_view flag) const;
  // Whether gflags or Abseil makes it, with either separator.
  bool is_variable(std::string_view flag) const;

 private:
  const Codebase& code_;
  std::map<std::string, std::vector<Place>, std::less<>> all_;
};

}  // namespace checkdocs
