// The small edits that make one broken Python statement parse.
#pragma once

#include <string_view>
#include <vector>

#include "code/slips.h"

namespace checkdocs {

// What follows a statement.
enum class Sequel { nothing, block, statement };

// In order, with spans in `statement`. None if it takes more than the slips that a writer makes.
std::vector<Slip> repairs_of(std::string_view statement, Sequel sequel);

}  // namespace checkdocs
