// A project's own checks, as its config states them.
#pragma once

#include <string>
#include <vector>

namespace checkdocs {

// Sends the findings of some rules, in some files, to a section of the report.
struct SectionRoute {
  std::string section;
  std::vector<std::string> rules;  // ids and families; empty means any
  std::vector<std::string> files;  // empty means any
};

struct Policy {
  std::vector<SectionRoute> routes;
};

}  // namespace checkdocs
