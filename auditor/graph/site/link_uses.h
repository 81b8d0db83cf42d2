#pragma once

#include "graph/site/inclusions.h"
#include "prose/document.h"

namespace checkdocs {

// Whether a link stands in a definition that no text refers to, so that no reader meets it.
bool is_unused_definition(const File& page, const Link& link, const Inclusions& inclusions);

}  // namespace checkdocs
