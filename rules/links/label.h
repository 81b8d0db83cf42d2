#pragma once

#include "base/excerpt.h"
#include "graph/site/sites.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// The verdict on a use of one of Sphinx's labels, or of a glossary's terms.
Verdict judge_label(const Context& context, const File& page, const Excerpt& name);
Verdict judge_term(const Context& context, const File& page, const Excerpt& name);

// The same, in a file that is no page, and whose text this site shows.
Verdict judge_label(const Context& context, const Site* site, const File& page, const Excerpt& name);

}  // namespace checkdocs::rules
