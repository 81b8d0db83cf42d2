#pragma once

#include <string>

#include "model/report.h"

namespace checkdocs {

// The explorer as `serve` gives it: it listens to /api/events, and fetches each new audit.
std::string render_live_html(const Report& report);

}  // namespace checkdocs
