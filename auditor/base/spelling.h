// How identifiers are spelled, and how alike two are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

// The words of a name in any style, in lower case: `readHTTP_body2` has "read", "http" and "body2".
std::vector<std::string> name_parts(std::string_view name);

// Whether `written` is `real` with one slip of the pen: a letter, the case, a separator or the order of its words.
// Names that differ in a digit or a short word (`conv1d`, `conv2d`; `get_x`, `get_y`) are siblings, not slips.
bool is_slip_of(std::string_view written, std::string_view real);

// From 0 to 1: the share of their words that two names have in common.
double shared_parts(std::string_view a, std::string_view b);

}  // namespace checkdocs
