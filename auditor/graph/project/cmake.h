#pragma once

#include <string_view>
#include <vector>

#include "graph/project/packaging.h"

namespace checkdocs {

// What the repository's CMake files declare. A view of the codebase.
class CMakeFacts {
 public:
  explicit CMakeFacts(const Codebase& code);

  // Options and cache variables, each with its default as written; that is empty where it depends on something.
  const std::vector<Declared>& options() const { return options_; }
  // The least versions that builds insist on: of "cmake", of "c++" and of packages, by their normal names.
  const std::vector<Declared>& floors() const { return floors_; }
  // Whether some file builds names such as this one from variables, as in `${PROJECT_NAME}_TESTS`.
  bool composes(std::string_view name) const;

 private:
  std::vector<Declared> options_;
  std::vector<Declared> floors_;
  std::vector<std::string> composed_;  // as globs
};

// A variable that means something to CMake, whether or not a project declares it.
bool is_cmakes_own(std::string_view name);

}  // namespace checkdocs
