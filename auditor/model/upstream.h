#pragma once

#include <string>
#include <vector>

namespace checkdocs {

// What --upstream found.
struct Upstream {
  struct Landed {
    std::string commit;
    std::string date;
    std::string subject;
  };

  std::string remote;
  std::string url;  // without credentials
  std::string branch;
  std::string revision;  // the branch's tip
  std::string merge_base;
  std::vector<Landed> landed;          // since the merge base, newest first
  std::vector<std::string> conflicts;  // files that were read as upstream has them
};

}  // namespace checkdocs
