// Fire and jsonargparse make a command line of a function's parameters.
#include "code/command_lines.h"
#include "code/literals.h"
#include "code/parameters.h"

namespace checkdocs {
namespace {

Node function_named(Node root, std::string_view name) {
  for (const Node node : root.children()) {
    const Node definition = node.is("decorated_definition") ? node.field("definition") : node;
    if (definition.is("function_definition") && definition.field("name").text() == name) return definition;
  }
  return {};
}

CommandLine command_of(Node function, Node call) {
  CommandLine command{.identifier = std::string(function.field("name").text()), .span = function.field("name").span()};
  command.has_positionals = true;
  command.abbreviates = last_name(call.field("function").text()) != "Fire";
  for (const char* own : {"-h", "--help", "--config", "--print_config"}) command.flags.push_back({own, call.span()});
  for (const Parameter& parameter : read_parameters(function.field("parameters"))) {
    command.has_hidden_flags |= parameter.is_variadic();
    if (parameter.name.empty()) continue;
    for (const std::string& name : {parameter.name, replace_all(parameter.name, "_", "-")}) {
      for (const char* prefix : {"--", "--no", "--no-", "--no_", "-"})
        command.flags.push_back({prefix + name, parameter.span});
    }
    command.flags.push_back({"-" + parameter.name.substr(0, 1), parameter.span});
  }
  return command;
}

}  // namespace

void read_function_programs(Node root, CommandLines& lines) {
  for (const Node call : root.descendants()) {
    if (!call.is("call")) continue;
    const auto callee = call.field("function").text();
    if (!is_one_of(callee, {"Fire", "fire.Fire", "CLI", "jsonargparse.CLI", "auto_cli"})) continue;
    const Node function = function_named(root, positional_argument(call, 0).text());
    if (function) lines.all.push_back(command_of(function, call));
  }
}

}  // namespace checkdocs
