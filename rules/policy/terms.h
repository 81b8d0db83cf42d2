// What the rules that apply a project's own checks share.
#pragma once

#include "config/term.h"
#include "rules/rule.h"

namespace checkdocs {

// Whether the repository lacks all that a section `needs`, as a branch from before that feature does.
bool is_dormant(std::string_view section, const Context& context);

// A finding with the term's section, reason and fix, and with its severity unless the verdict has chosen one.
Verdict under(const Term& term, const Context& context, Verdict verdict);

}  // namespace checkdocs
