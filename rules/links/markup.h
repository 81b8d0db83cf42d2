// Links that fail by how they are written, whatever files there are.
#pragma once

#include <optional>

#include "prose/document.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// Records the text of a page that was meant as a link, and is none.
void judge_markup(const Context& context, const File& page, Ledger& ledger);

// The verdict on a target that is miswritten, if it is one.
std::optional<Verdict> judge_spelling(const Context& context, const File& page, const Link& link);

}  // namespace checkdocs::rules
