#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/site/inclusions.h"
#include "prose/slugs.h"

namespace checkdocs {

// What may follow `#` in a link to one page, under every renderer that plausibly shows it.
struct PageFragments {
  StringMap<Place> places;     // in lower case
  std::vector<Slug> headings;  // as its main renderer spells them
  std::string why_open;        // it may have any fragment
  bool is_sphinx = false;
  bool has_own_slugs = false;  // its site may punctuate a heading's fragment in any way
  bool has_objects = false;    // it documents code, whose names become fragments

  // Whether a renderer or a browser supplies the fragment, or may do so.
  bool may_supply(std::string_view fragment) const;
};

// What follows a link's `#`, as `places` spells it.
std::string fragment_key(std::string_view written);

// A view of the docs.
class Fragments {
 public:
  explicit Fragments(const Docs& docs) : docs_(docs) {}
  const PageFragments& of(const File& page) const;

 private:
  std::vector<Renderer> renderers_of(const File& page) const;

  const Docs& docs_;
  LazyMap<PageFragments> pages_;
};

}  // namespace checkdocs
