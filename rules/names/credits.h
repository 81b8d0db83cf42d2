// Whether a page gives a name to another project.
#pragma once

#include "rules/names/claims.h"

namespace checkdocs::rules {

// By the page's imports, by its sentence, as in "Django's `Model`", or by a fuller spelling elsewhere on the page.
bool is_credited_to_another(const NameClaim& claim);

// Weaker: the words before it name a package that our code imports from outside.
bool follows_a_dependency(const NameClaim& claim);

}  // namespace checkdocs::rules
