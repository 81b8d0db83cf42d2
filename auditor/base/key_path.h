#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/data.h"

namespace checkdocs {

struct KeyMatch {
  const Data* value = nullptr;  // null if the path leads to `parent` and its last key is not there
  const Data* parent = nullptr;
  std::string name;  // the last key that the path left open, or else its last key
};

// The values at a dotted path, in which `*` is any key or item, a number is an item, and `{a,b}` is each of these keys.
std::vector<KeyMatch> follow_key_path(const Data& root, std::string_view path);

}  // namespace checkdocs
