// The defaults of a setting that the docs name with no owner: a key of a configuration, a field, a keyword or a flag.
#pragma once

#include <string_view>

#include "graph/project/defaults.h"

namespace checkdocs {

// Every default that the product's Python gives to the name. None if the name is too common to be one thing, or if the
// code has `stated` beside it: that settles most claims with no parse.
KnownValues rival_defaults_of_setting(const Codebase& code, std::string_view name, std::string_view stated);

}  // namespace checkdocs
