#include "code/command_lines.h"

#include <set>

#include "base/regex.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

// A script that tests `"--fast" in sys.argv` accepts a flag that it never declares.
void add_undeclared_flags(Node root, CommandLines& lines) {
  static const Regex flag(R"(--?[A-Za-z][\w-]*=?)");
  std::set<Span> declared;
  for (const auto& command : lines.all) {
    for (const auto& one : command.flags) declared.insert(one.span);
  }
  for (const auto& one : lines.loose) declared.insert(one.span);
  for (const Node node : root.descendants()) {
    if (!node.is("string") || declared.contains(node.span())) continue;
    if (const auto text = string_value(node); text && text->starts_with('-') && flag.is_all_of(*text)) {
      lines.loose.push_back({std::string(without_suffix(*text, "=")), node.span()});
    }
  }
}

}  // namespace

std::vector<std::string> string_items(Node list) {
  if (!is_one_of(list.kind(), {"list", "tuple", "set"})) return {};
  std::vector<std::string> items;
  for (const Node item : list.children()) {
    auto text = string_value(item);
    if (!text) return {};
    items.push_back(std::move(*text));
  }
  return items;
}

CommandLines read_command_lines(const Tree& tree) {
  static const Regex reads_arguments_itself(
      R"(argv(\[[^\]]*\])? *[-+]?=[^=]|argv\.(pop|remove|index|insert|append|extend)|argv\[(1\]|[2-9a-z:])|del sys\.argv|)"
      R"((import|from) (fire|hydra|absl|tyro|docopt)\b)");
  CommandLines lines;
  const auto text = tree.text();
  if (contains(text, "ArgumentParser")) read_argparse(tree.root(), lines);
  if (contains(text, "click") || contains(text, "typer")) read_click(tree.root(), lines);
  if (lines.all.empty() && (contains(text, "Fire(") || contains(text, "jsonargparse"))) {
    read_function_programs(tree.root(), lines);
    if (lines.all.size() > 1 || contains(text, "argv")) lines.all.clear();
    return lines;
  }
  if (lines.all.empty()) return lines;
  add_undeclared_flags(tree.root(), lines);
  if (tree.root().has_error() || reads_arguments_itself.is_in(text)) {
    for (auto& command : lines.all) command.has_hidden_flags = command.has_hidden_subcommands = true;
  }
  return lines;
}

}  // namespace checkdocs
