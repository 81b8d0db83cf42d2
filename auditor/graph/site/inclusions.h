#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "graph/site/sites.h"

namespace checkdocs {

// Which files are shown as part of which pages, by an include or a symlink. A view of the docs.
class Inclusions {
 public:
  explicit Inclusions(const Docs& docs);

  // The file and all that show it, at any depth.
  std::vector<const File*> homes_of(const File& page) const;
  // Each part of each home: all that may share a page with the file.
  std::vector<const File*> neighbours_of(const File& page) const;
  // Whether it includes something that we cannot read.
  bool is_incomplete(const File& page) const { return incomplete_.contains(&page); }

  // The site of its first home that is in one, or null.
  const Site* site_of(const File& page) const;

 private:
  using Edges = std::unordered_map<const File*, std::vector<const File*>>;

  const Sites& sites_;
  Edges parts_;
  Edges homes_;
  std::unordered_set<const File*> incomplete_;
};

// The folders that a path in a page's directive may start from.
std::vector<std::string> bases_of(std::string_view page, const Site* site, std::string_view path,
                                  bool is_snippet = false);

}  // namespace checkdocs
