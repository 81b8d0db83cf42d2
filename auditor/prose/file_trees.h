#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

struct TreeEntry {
  std::string_view name;  // as drawn
  std::string path;       // under its parents
};

// The entries of a file tree that is drawn with branches or by indentation; none if the text is no such drawing.
std::vector<TreeEntry> read_file_tree(std::string_view text);

}  // namespace checkdocs
