#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/probes.h"

namespace checkdocs {

// Only the command line fills this in, never a config file.
struct ProbeRequest {
  std::vector<std::string> links;  // owner/name=DIR
  bool online = false;
  bool allow_private_hosts = false;
  bool sphinx = false;
  unsigned sphinx_seconds = 1800;  // for each site
  std::string cache_folder;        // empty for no cache
};

// Throws an Error for a `--link` that is malformed or cannot be opened.
std::shared_ptr<const Probes> open_probes(const ProbeRequest& request);

}  // namespace checkdocs
