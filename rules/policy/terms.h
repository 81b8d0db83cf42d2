// What the rules that apply a project's own checks share.
#pragma once

#include "config/term.h"
#include "rules/rule.h"

namespace checkdocs {

// A finding with the term's section, reason and fix, and with its severity unless the verdict has chosen one.
Verdict under(const Term& term, const Context& context, Verdict verdict);

}  // namespace checkdocs
