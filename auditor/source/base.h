#pragma once

#include <string>

#include "source/source.h"

namespace checkdocs {

// The merge base of a ref and what the request reads; if that was merged onto a commit, `merged_onto` is its id.
// Throws an Error that gives the command which fetches what is missing.
Source open_base(const SourceRequest& request, const std::string& ref, const std::string& merged_onto = {});

}  // namespace checkdocs
