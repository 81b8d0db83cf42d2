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
  // The `-j` that is declared beside `--jobs`, for each declaration. None, if any has no such form that we can see.
  std::vector<Place> short_forms_of(std::string_view flag) const;
  // Whether any source file has its words in this order: some libraries make flags of the names of fields.
  bool may_be_spelled(std::string_view flag) const;
  // Whether any source file but a test has it with its dashes.
  bool is_written(std::string_view flag) const;
  // Whether gflags or Abseil makes it, with either separator.
  bool is_variable(std::string_view flag) const;

 private:
  const Codebase& code_;
  std::map<std::string, std::vector<Place>, std::less<>> all_;
};

// Whether a Python file writes out each of its flags, and makes none of the name of a field or a parameter.
bool writes_out_flags(const File& file);

}  // namespace checkdocs
