#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/rule.h"

namespace checkdocs {

// Every rule, by family.
const std::vector<const Rule*>& all_rules();
const Rule* find_rule(std::string_view id);
// Every id and family.
std::vector<std::string> rule_names();
// The rule's page of the manual, in Markdown.
std::string_view page_of(const Rule& rule);

}  // namespace checkdocs
