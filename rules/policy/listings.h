#pragma once

#include "config/policy.h"
#include "rules/rule.h"

namespace checkdocs {

// Judges each table, list and code block that spells out a set, or one class's steps.
std::vector<Judgement> judge_listings(const ListingRule& rule, const Context& context, Ledger& ledger);

}  // namespace checkdocs
