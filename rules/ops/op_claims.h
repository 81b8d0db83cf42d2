#pragma once

#include "graph/kernels/op_claims.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// Judges each claim that promises something, on the pages that are wanted and that no config describes.
void judge_op_claims(const Context& context, Ledger& ledger, Verdict (*judge)(const OpClaim&, const Context&));

// Whether the rules read a page's claims in their own way.
bool is_read_plainly(const OpClaim& claim, const Context& context);

}  // namespace checkdocs::rules
