#pragma once

#include <span>
#include <string_view>

namespace checkdocs {

// A file that CMake's `embed_files` built into the binary.
struct EmbeddedFile {
  std::string_view name;  // without its folder
  std::string_view content;
};

}  // namespace checkdocs
