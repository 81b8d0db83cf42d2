// A site may define a kind of entry, such as a setting, with a directive and a role of one name.
#pragma once

#include "rules/rule.h"

namespace checkdocs::rules {

void judge_own_roles(const Context& context, Ledger& ledger);

}  // namespace checkdocs::rules
