#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

// Whether the whole path matches. `*`, `?` and `[a-z]` stay within one component; `**` spans any number of them.
bool glob_matches(std::string_view pattern, std::string_view path);

// Whether any pattern selects the path, read as in .gitignore: one with no slash matches at any depth, and one that
// matches a folder selects all below it.
bool globs_select(const std::vector<std::string>& patterns, std::string_view path);

bool is_glob(std::string_view text);

}  // namespace checkdocs
