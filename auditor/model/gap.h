#pragma once

#include <compare>
#include <string>

namespace checkdocs {

// Something that an audit could not check.
struct Gap {
  std::string what;  // a file, a section, or "history"
  std::string why;   // and what to do about it
  bool operator==(const Gap&) const = default;
};

}  // namespace checkdocs
