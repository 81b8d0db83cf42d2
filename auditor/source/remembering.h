#pragma once

#include <memory>

#include "source/timeline.h"

namespace checkdocs {

// The same timeline, for a process that asks it the same questions after every edit. Its memory is bounded.
std::shared_ptr<const Timeline> remembering(std::shared_ptr<const Timeline> timeline);

}  // namespace checkdocs
