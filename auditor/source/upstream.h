#pragma once

#include <string>
#include <vector>

#include "model/upstream.h"
#include "source/source.h"

namespace checkdocs {

struct UpstreamRequest {
  std::string remote;          // empty: the canonical repository's, else `upstream`, else `origin`
  std::string canonical;       // as owner/name; it may be empty
  std::string default_branch;  // empty: ask the remote
};

struct Fetched {
  Upstream upstream;
  Source merged;  // local work on top of the tip
  Source tip;
};

// Fetches the remote, which changes its tracking refs and adds objects, and nothing else. Throws an Error with git's
// reason, less any credentials.
Fetched fetch_upstream(const SourceRequest& local, const UpstreamRequest& request);

}  // namespace checkdocs
