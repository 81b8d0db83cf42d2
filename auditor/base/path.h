// Paths inside a repository: relative to its root, with forward slashes. The root itself is "".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace checkdocs {

std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
std::string_view suffix_of(std::string_view path);  // ".py"; none for ".gitignore"
std::string_view stem_of(std::string_view path);    // the name without its suffix

// `relative` from `folder`, with `.`, `..` and spare slashes resolved. Nothing if that leaves the repository.
std::optional<std::string> resolve_path(std::string_view folder, std::string_view relative);
std::string join_path(std::string_view folder, std::string_view name);
// How a page in `folder` spells `path`.
std::string relative_path(std::string_view folder, std::string_view path);
// Whether `path` is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);
// Whether `tail` is the last whole components of `path`.
bool path_ends_with(std::string_view path, std::string_view tail);

}  // namespace checkdocs
