#pragma once

#include "config/policy.h"
#include "rules/rule.h"

namespace checkdocs {

// Judges the strings that the docs' code blocks and code spans give to a keyword of a call.
void judge_keywords(const KeywordRule& rule, const Context& context, Ledger& ledger);

}  // namespace checkdocs
