// The references to pages and labels in docstrings that a Sphinx site shows.
#pragma once

#include "rules/rule.h"

namespace checkdocs::rules {

void judge_docstring_references(const Context& context, Ledger& ledger);

}  // namespace checkdocs::rules
