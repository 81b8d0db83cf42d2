#pragma once

#include "graph/names/typing_errors.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// Moves a rule's verdicts from `judged` to `ledger`, and adds the typing errors that none of them reports.
void add_typing_errors(const Context& context, TypingError::Kind kind, Ledger& judged, Ledger& ledger);

}  // namespace checkdocs::rules
