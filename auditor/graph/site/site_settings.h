#pragma once

#include <optional>

#include "graph/site/sites.h"

namespace checkdocs {

// Nothing if the file is not what its name suggests.
std::optional<Site> read_sphinx_site(const File& conf, const Files& files);
std::optional<Site> read_mkdocs_site(const File& config);

}  // namespace checkdocs
