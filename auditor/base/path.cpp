#include "base/path.h"

#include "base/strings.h"

namespace checkdocs {

std::string_view folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return path.substr(0, slash == npos ? 0 : slash);
}

std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view suffix_of(std::string_view path) {
  const auto name = name_of(path);
  const size_t dot = name.rfind('.');
  return name.substr(dot == npos || dot == 0 ? name.size() : dot);
}

std::string_view stem_of(std::string_view path) { return without_suffix(name_of(path), suffix_of(path)); }

std::optional<std::string> resolve_path(std::string_view folder, std::string_view relative) {
  std::string path(folder);
  for (const auto part : split(relative, "/")) {
    if (part == "..") {
      if (path.empty()) return std::nullopt;
      path.resize(folder_of(path).size());
    } else if (!part.empty() && part != ".") {
      path.append(path.empty() ? "" : "/").append(part);
    }
  }
  return path;
}

std::string join_path(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

std::string relative_path(std::string_view folder, std::string_view path) {
  std::string up;
  for (; !is_within(path, folder); folder = folder_of(folder)) up = join_path(up, "..");
  const std::string relative = join_path(up, without_prefix(path.substr(folder.size()), "/"));
  return relative.empty() ? "." : relative;
}

bool is_within(std::string_view path, std::string_view folder) {
  return folder.empty() || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

bool path_ends_with(std::string_view path, std::string_view tail) {
  return path.ends_with(tail) && (path.size() == tail.size() || path[path.size() - tail.size() - 1] == '/');
}

}  // namespace checkdocs
