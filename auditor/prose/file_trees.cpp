#include "prose/file_trees.h"

#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "prose/mentions.h"

namespace checkdocs {

std::vector<TreeEntry> read_file_tree(std::string_view text) {
  static const Regex branch(R"([├└]─|[|`+\\]-- )");
  static const Regex entry(R"(^([\s\x{A0}│├└─|`+\\-]*)([^\s#(:,]+)(.*))");
  const bool has_branches = branch.is_in(text);
  if (!has_branches && !before(trim_left(before(trim_left(text), "\n")), " ").ends_with('/')) return {};

  std::vector<TreeEntry> entries;
  std::vector<std::pair<size_t, std::string>> parents;  // with their columns
  size_t path_like = 0;
  for (const auto line : split_lines(text)) {
    const auto found = entry.find(line);
    const auto name = found[2];
    if (!found || (!is_word_char(name[0]) && !contains(".<{$*", name[0]))) continue;
    const bool is_path = name.ends_with('/') || has_file_suffix(name);
    const bool is_branch = branch.is_in(found[1]);
    // Between branches, an indented line continues a remark.
    if (has_branches ? !is_branch && (contains(found[1], "│") || !entries.empty()) && !(is_path && found[1].empty())
                     : !is_path) {
      continue;
    }
    const size_t column = count_code_points(found[1]);
    while (!parents.empty() && parents.back().first >= column) parents.pop_back();
    std::string path = join_path(parents.empty() ? "" : parents.back().second, trim_right(name, "/"));
    if (!name.starts_with("..")) entries.push_back({name, path});
    parents.emplace_back(column, std::move(path));
    path_like += is_path ? 1 : 0;
  }
  if (entries.size() < 2 || 2 * path_like < entries.size()) entries.clear();
  return entries;
}

}  // namespace checkdocs
