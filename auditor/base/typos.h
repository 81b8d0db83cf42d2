#pragma once

#include <string_view>

namespace checkdocs {

// Whether one letter inside a word of `real` is wrong, missing, spare or swapped in `written`. Unlike other slips, such
// as a plural or another case, that does not give a name which someone else may have chosen.
bool is_typo_of(std::string_view written, std::string_view real);

}  // namespace checkdocs
