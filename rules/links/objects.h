// References to the entries of Python objects. A site finds an entry by its whole name, and not as a reader would.
#pragma once

#include <optional>
#include <string_view>

#include "rules/rule.h"

namespace checkdocs::rules {

// The verdict on a reference, written as `subject`, to a dotted name that starts with a package of ours which lacks it.
std::optional<Verdict> judge_whole_name(const Codebase& code, std::string_view name, std::string_view subject);

// Sphinx's roles and mkdocstrings' links.
void judge_object_references(const Context& context, Ledger& ledger);

}  // namespace checkdocs::rules
