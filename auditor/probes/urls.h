#pragma once

#include <vector>

#include "probes/open.h"

namespace checkdocs {

// Asks several hosts at once, and each host one question at a time.
UrlAnswers probe_urls(const std::vector<UrlQuestion>& questions, const ProbeRequest& request);

}  // namespace checkdocs
