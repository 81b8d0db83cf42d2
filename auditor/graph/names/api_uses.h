// Where the docs speak of a public name that has no entry. Each answer is null if they do not.
#pragma once

#include <string_view>
#include <vector>

#include "graph/names/public_api.h"

namespace checkdocs {

// Whether its name alone tells that it is meant: a plain word, or a method's name, may be any other's.
bool has_distinct_name(const PublicMember& member);

// In any words. A name of one word counts only after its owner's.
Place mention_in(const std::vector<const File*>& pages, const PublicMember& member, std::string_view owner);

// Whether one of them comes back to it again and again, as a passage does that is about it.
bool is_explained_in(const std::vector<const File*>& pages, const PublicMember& member, std::string_view owner);

// By a role or a cross-reference, which the built docs then cannot link.
Place reference_in(const std::vector<const File*>& files, const PublicMember& member, std::string_view owner);

}  // namespace checkdocs
