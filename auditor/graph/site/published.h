#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "graph/site/sites.h"

namespace checkdocs {

// Where on the web this repository's sites are served. Settings seldom say so in full, but the docs' own links do: an
// address that bears the project's name, and goes on as the paths of a site's pages do. A view of the docs.
class PublishedSites {
 public:
  struct Page {
    const Site* site = nullptr;
    std::string_view path;  // from the site's root; a view into the address
  };

  explicit PublishedSites(const Docs& docs);
  // Nothing for an address outside these sites, or of a numbered release.
  std::optional<Page> page_at(std::string_view address) const;

 private:
  StringMap<const Site*> by_root_;  // a host and the start of a path
  StringSet hosts_;
};

}  // namespace checkdocs
