#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "graph/names/public_api.h"

namespace checkdocs {

// Names of one sort and one owner, as a reference treats them.
struct Siblings {
  std::vector<const PublicMember*> listed;
  std::vector<const PublicMember*> missing;

  size_t size() const { return listed.size() + missing.size(); }
  bool lists(size_t fewest, size_t percent) const {
    return listed.size() >= fewest && listed.size() * 100 >= percent * size();
  }
  template <typename Test>
  bool most_listed(const Test& have) const {
    return 2 * static_cast<size_t>(std::ranges::count_if(listed, [&](const auto* one) { return have(*one); })) >
           listed.size();
  }

  struct Family {
    std::string_view sign;
    bool is_close = false;  // its members are the same kind of thing, and not only alike
  };
  // The families of a missing name that are nearly all listed, the closest first.
  std::vector<Family> listed_families_of(const PublicMember& member) const;
  bool is_base_of_listed(const PublicMember& member) const;
  // Whether it is named as another implementation of a listed name in its file: `sort_slow` beside `sort`.
  bool is_variant(const PublicMember& member) const;
};

}  // namespace checkdocs
