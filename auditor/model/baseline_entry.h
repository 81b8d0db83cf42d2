#pragma once

#include <compare>
#include <string>

namespace checkdocs {

// A finding that a project has accepted for now.
struct BaselineEntry {
  std::string file;
  std::string rule;
  std::string subject;
  auto operator<=>(const BaselineEntry&) const = default;
};

}  // namespace checkdocs
