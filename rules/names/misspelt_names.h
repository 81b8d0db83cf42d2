#pragma once

#include <string_view>

#include "rules/names/claims.h"

namespace checkdocs::rules {

// The one name of ours that a lone name, which never existed, misspells; else empty. Markup says that a name is meant,
// so this takes slips that spelling alone does not give away (graph/names/typing_errors.h).
std::string_view misspelt_name(const NameClaim& claim, std::string_view name);

}  // namespace checkdocs::rules
