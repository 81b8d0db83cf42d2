#pragma once

#include "graph/examples/examples.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// Records whether some signature of the callee takes a call's arguments.
void judge_call(const CallUse& use, const Codebase& code,
                const std::function<void(Place, std::string, Verdict)>& record);

// Whether an example surely deals with a class itself, and not with a subclass or a namesake that may have more.
bool is_exactly(const Symbol& type, Footing footing, const Codebase& code);

}  // namespace checkdocs::rules
