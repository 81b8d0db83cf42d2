// A site's build warns of the references that it cannot resolve. One that has stood through many builds is more likely
// resolved by something that we cannot see.
#pragma once

#include <optional>
#include <string_view>

#include "graph/history/history.h"
#include "graph/site/sites.h"

namespace checkdocs::rules {

// Whether a file had this text many commits ago.
bool has_long_stood(const Docs& docs, const File& file, std::string_view text);

// Whether a build that fails on a warning has long accepted a reference, since `removal` if there was one.
bool has_passed_strict_builds(const Docs& docs, const Site* site, const File& file, std::string_view target,
                              const std::optional<Removal>& removal);

}  // namespace checkdocs::rules
