#pragma once

#include <optional>
#include <string_view>

#include "graph/history/history.h"
#include "graph/resolver/resolver.h"

namespace checkdocs {

// The renaming of a class's member, if no code spells the old name and the class has the new one. That tells against
// the old name even in an open class, where a bare removal may only have left the member to a base.
std::optional<Removal> renaming_of_member(const Symbol& owner, std::string_view name, const Codebase& code);

}  // namespace checkdocs
