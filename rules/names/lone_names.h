#pragma once

#include "rules/names/claims.h"

namespace checkdocs::rules {

// A name with no owner to lack it, which only history, a near miss or its company can condemn. `name` is a view of the
// mention's last part.
std::optional<Verdict> judge_lone_name(const NameClaim& claim, std::string_view name);

}  // namespace checkdocs::rules
