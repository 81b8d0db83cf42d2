#pragma once

#include "config/test_terms.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// The share of `test-policy` that asks for a test, or a listed case, for each of some ops.
void judge_evidence(const EvidenceRule& rule, const Context& context, Ledger& ledger);

}  // namespace checkdocs::rules
