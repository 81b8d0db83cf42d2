// Whether a page gives a name to another project.
#pragma once

#include "rules/names/claims.h"

namespace checkdocs::rules {

// By the page's imports, by its sentence, as in "Django's `Model`", or by a fuller spelling elsewhere on the page.
bool is_credited_to_another(const NameClaim& claim);

// Weaker: the words before it name a package that our code imports from outside.
bool follows_a_dependency(const NameClaim& claim);

// Whether what a removal took seems to have gone to another project: its commit says so, or the page has since begun to
// name a sister of ours, as `kiln-net` is of `kiln`.
bool went_to_another_project(const NameClaim& claim, const Removal& removal);

}  // namespace checkdocs::rules
