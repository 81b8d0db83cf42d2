#pragma once

#include "rules/rule.h"

namespace checkdocs {

// `undocumented-op` with no config: the public ops that are missing from support tables which list most of their
// namespace.
void judge_unlisted_ops(const Context& context, Ledger& ledger);

}  // namespace checkdocs
