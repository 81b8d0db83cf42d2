// Cross-references whose role is miswritten, so that Sphinx shows them as text or looks up the wrong name.
#pragma once

#include <string_view>
#include <vector>

#include "prose/link_slips.h"

namespace checkdocs {

// Of one block of RST prose.
void add_role_slips(const Block& block, std::string_view source, std::vector<LinkSlip>& slips);

// RST's roles in a block of Markdown prose.
void add_roles_in_markdown(const Block& block, std::vector<LinkSlip>& slips);

}  // namespace checkdocs
