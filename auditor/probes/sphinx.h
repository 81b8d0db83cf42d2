#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "probes/open.h"

namespace checkdocs {

// Builds a site with the real Sphinx, in a temporary copy of the snapshot. This runs the repository's code.
SiteBuild run_sphinx(const Codebase& code, const Site& site, const ProbeRequest& request);

// The warnings in what Sphinx printed while it built a copy in `folder`.
std::vector<BuildWarning> read_sphinx_warnings(std::string_view output, std::string_view folder);
// Why a build stopped, and what to install; empty if it did not stop.
std::string read_sphinx_failure(std::string_view output);

}  // namespace checkdocs
