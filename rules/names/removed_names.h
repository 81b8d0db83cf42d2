// A name with no owner, which history shows that the code once defined.
#pragma once

#include <optional>
#include <string_view>

#include "graph/history/history.h"
#include "rules/names/claims.h"

namespace checkdocs::rules {

Verdict judge_removed(const NameClaim& claim, std::string_view name, const Removal& removal);

// A name that code still uses, but that nothing defines: a test or a message may have been left behind, like the page.
std::optional<Removal> removal_despite_uses(const NameClaim& claim, std::string_view name);

}  // namespace checkdocs::rules
