#pragma once

#include <string>
#include <vector>

#include "graph/docs.h"

namespace checkdocs {

// The pages that a Doxyfile takes in. Doxygen finds a link's file from wherever it runs and a picture by its name
// alone, and it writes pages of its own. A view of the docs.
class DoxygenPages {
 public:
  explicit DoxygenPages(const Docs& docs);
  bool contains(const File& page) const;
  // Whether a page or a comment gives this name to a page, a section, a group or an anchor.
  bool defines(std::string_view id) const;

 private:
  bool is_folder_of_pages(std::string_view folder) const;

  const Docs& docs_;
  LazyMap<bool> folders_;
  std::vector<std::string> inputs_;  // files and folders
};

}  // namespace checkdocs
