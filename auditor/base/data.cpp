#include "base/data.h"

#include <algorithm>

namespace checkdocs {

const Data& Data::operator[](std::string_view name) const {
  static const Data missing;
  if (kind != Kind::table) return missing;
  const auto found = std::find_if(items.begin(), items.end(), [&](const Data& item) { return item.key == name; });
  return found == items.end() ? missing : *found;
}

}  // namespace checkdocs
