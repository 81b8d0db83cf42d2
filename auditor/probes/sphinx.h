#pragma once

#include "probes/open.h"

namespace checkdocs {

// Builds a site with the real Sphinx, in a temporary copy of the snapshot. This runs the repository's code.
SiteBuild run_sphinx(const Codebase& code, const Site& site, const ProbeRequest& request);

}  // namespace checkdocs
