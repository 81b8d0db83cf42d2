#pragma once

#include <string_view>

#include "graph/codebase.h"

namespace checkdocs {

// What an `#include` can reach, whatever the include path is. A view of the codebase.
class Headers {
 public:
  explicit Headers(const Codebase& code) : code_(code) {}

  // Any file that the path may mean.
  const File* find(std::string_view path) const;
  // Whether the build may make it or another project supply it: our own code includes it, or a build file names it.
  bool is_expected(std::string_view path) const;
  // Whether the path starts in a folder of headers that is ours alone.
  bool is_in_our_folder(std::string_view path) const;

 private:
  const Codebase& code_;
  LazyMap<bool> our_folders_;
};

}  // namespace checkdocs
