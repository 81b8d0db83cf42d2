// Sphinx's project-wide names. All sites of a repository share them here, which can only make us more silent.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "graph/history/history.h"
#include "graph/site/inclusions.h"

namespace checkdocs {

// A view of the docs. Names are compared as Sphinx does.
class Labels {
 public:
  explicit Labels(const Docs& docs);

  // On a page, in an included text, or in a docstring.
  Place label(std::string_view name) const;
  Place on_a_page(std::string_view name) const;
  Place term(std::string_view name) const;
  // An RST target that is not a label, as in a docstring that autodoc brings into a page.
  Place in_code(std::string_view name) const;

  // The label or term that a name is likely a misspelling of.
  Place nearest_label(std::string_view name) const { return nearest(labels_, name); }
  Place nearest_term(std::string_view name) const { return nearest(terms_, name); }
  // The heading whose words a name spells, if they are too many for another project to have chosen them too.
  Place section_titled(std::string_view name) const;
  // Whether a name starts as several of our labels do, or is one of them with a word more or less.
  bool is_in_own_style(std::string_view name) const;
  // An RST comment that would be this label if it had its colon.
  Place malformed(std::string_view name) const;
  // The commit that took a label off the pages.
  std::optional<Removal> removal_of(std::string_view name) const;

 private:
  struct Former {
    std::string path;
    size_t state = 0;  // that had it
  };

  static Place nearest(const StringMap<Place>& names, std::string_view name);
  void add_page(const File& page);
  StringMap<Former> read_history() const;

  const Docs& docs_;
  StringMap<Place> labels_;
  StringMap<Place> terms_;
  Lazy<StringMap<Place>> in_code_;
  Lazy<StringMap<Place>> titles_;
  Lazy<StringMap<Former>> former_;
};

}  // namespace checkdocs
