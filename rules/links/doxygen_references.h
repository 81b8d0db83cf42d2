// Doxygen's commands that name a page, a section or a file, in comments and in pages.
#pragma once

#include "rules/rule.h"

namespace checkdocs::rules {

void judge_doxygen_references(const Context& context, Ledger& ledger);

}  // namespace checkdocs::rules
