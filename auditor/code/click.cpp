// click and typer, which both make commands of decorated functions.
#include "base/regex.h"
#include "code/command_lines.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

std::string dashed(std::string_view identifier) { return replace_all(lower(identifier), "_", "-"); }

// The rules for making a command's name of its function's have changed between releases of click.
std::vector<std::string> default_names(std::string_view function) {
  std::vector<std::string> names{dashed(function), std::string(function)};
  if (is_one_of(after_last(function, "_"), {"command", "cmd", "group", "grp"}))
    names.push_back(dashed(before_last(function, "_")));
  return names;
}

Node name_argument(Node call, size_t position) {
  const Node keyword = keyword_argument(call, "name");
  return keyword ? keyword : positional_argument(call, position);
}

// From "--shout/--no-shout" and the like. False if a name is computed.
bool add_flags(Node call, size_t first, Flag flag, CommandLine& command) {
  for (size_t index = first; const Node argument = positional_argument(call, index); ++index) {
    const auto names = string_value(argument);
    if (!names) return false;
    if (contains(*names, '/')) flag.values = Flag::Values::none;
    flag.span = argument.span();
    for (const auto name : split(*names, "/")) {
      flag.name = trim(name);
      if (flag.name.starts_with('-')) command.flags.push_back(flag);
    }
  }
  return true;
}

Flag option_of(Node call) {
  Flag flag{.values = Flag::Values::one, .default_value = keyword_argument(call, "default")};
  for (const char* keyword : {"nargs", "flag_value", "is_flag", "count", "cls", "prompt_required"}) {
    if (keyword_argument(call, keyword)) flag.values = Flag::Values::unknown;
  }
  if (keyword_argument(call, "is_flag").text() == "True" || keyword_argument(call, "count"))
    flag.values = Flag::Values::none;
  const Node type = keyword_argument(call, "type");
  if (type.is("tuple") || contains(type.text(), "Tuple")) flag.values = Flag::Values::unknown;
  if (last_name(type.field("function").text()) == "Choice" && !contains(type.text(), "case_sensitive")) {
    flag.choices = string_items(positional_argument(type, 0));
  }
  return flag;
}

class ClickReader {
 public:
  explicit ClickReader(CommandLines& lines) : lines_(lines) {}

  void read(Node root) {
    for (const Node node : root.descendants()) {
      if (node.is("decorated_definition")) read_function(node);
      if (node.is("function_definition")) functions_[std::string(node.field("name").text())] = node;
      if (node.is("call")) read_call(node);
    }
    for (const size_t app : typer_apps_) merge_only_command(app);
  }

 private:
  size_t find(std::string_view identifier) const {
    const size_t* found = lookup(commands_, identifier);
    return found ? *found : npos;
  }

  size_t add(std::string_view identifier, Node call) {
    static const Regex lenient(R"(ignore_unknown|allow_extra|allow_interspersed|token_normalize|\*\*)");
    CommandLine command{.identifier = std::string(identifier), .span = call.span()};
    const Node settings = keyword_argument(call, "context_settings");
    command.has_hidden_flags = command.has_hidden_subcommands =
        keyword_argument(call, "cls") || keyword_argument(call, "params") || keyword_argument(call, "commands") ||
        lenient.is_in(settings.is("identifier") ? root_text(call) : settings.text()) || keyword_argument(call, "chain");
    command.flags.push_back({"--help", call.span(), Flag::Values::none});
    lines_.all.push_back(std::move(command));
    return commands_[std::string(identifier)] = lines_.all.size() - 1;
  }

  static std::string_view root_text(Node node) { return node.enclosing("module").text(); }

  void attach(size_t child, size_t parent, Node name) {
    const auto text = string_value(name);
    if (child == npos || child == parent || lines_.all[child].parent != npos || (name && !text)) {
      lines_.all[parent].has_hidden_subcommands = true;
      return;
    }
    lines_.all[child].parent = parent;
    if (text) lines_.all[child].names = {*text};
  }

  void read_function(Node decorated) {
    const Node function = decorated.field("definition");
    const auto identifier = function.field("name").text();
    for (const Node decorator : decorated.children()) {
      const Node call = decorator.child(0);
      const Node callee = call.is("call") ? call.field("function") : call;
      const auto method = last_name(callee.text());
      if (!decorator.is("decorator") || !is_one_of(method, {"command", "group", "callback"})) continue;
      const auto owner = callee.field("object").text();
      const size_t parent = find(owner);
      if (holds(typer_apps_, parent) && method == "callback") return add_typer_options(function, parent);
      if (method == "callback" || (parent == npos && !is_one_of(owner, {"", "click", "rich_click"}))) return;

      const size_t command = add(identifier, call);
      const auto name = string_value(name_argument(call, 0));
      lines_.all[command].names = name ? std::vector{*name} : default_names(identifier);
      lines_.all[command].is_group = method == "group";
      if (parent != npos) attach(command, parent, name_argument(call, 0));
      if (holds(typer_apps_, parent)) add_typer_options(function, command);
      return add_click_options(decorated, decorator, lines_.all[command]);
    }
  }

  static void add_click_options(Node decorated, Node own_decorator, CommandLine& command) {
    for (const Node decorator : decorated.children()) {
      if (!decorator.is("decorator") || decorator == own_decorator) continue;
      const Node call = decorator.child(0);
      const auto name = last_name((call.is("call") ? call.field("function") : call).text());
      if (name == "argument") {
        command.has_positionals = true;
      } else if (is_one_of(name,
                           {"option", "version_option", "help_option", "password_option", "confirmation_option"})) {
        command.has_hidden_flags |=
            !add_flags(call, name == "version_option" ? 1 : 0, name == "option" ? option_of(call) : Flag{}, command);
        const std::string usual = name == "confirmation_option" ? "yes" : std::string(before(name, "_"));
        if (name != "option") command.flags.push_back({"--" + usual, call.span()});
      } else if (!is_one_of(name, {"pass_context", "pass_obj"})) {
        command.has_hidden_flags = command.has_positionals = true;
      }
    }
  }

  // Each parameter is an option, unless it has no default or is marked as an argument.
  void add_typer_options(Node function, size_t index) {
    CommandLine& command = lines_.all[index];
    command.has_hidden_flags |= function.parent().child_count() > 2;
    has_callback_.push_back(index);
    for (const Node parameter : function.field("parameters").children()) {
      const Node name = parameter.field("name") ? parameter.field("name") : parameter.child(0);
      const auto type = parameter.field("type").text();
      if (contains(parameter.text(), "Argument(") || (!parameter.field("value") && !contains(type, "Option("))) {
        command.has_positionals |= !type.ends_with("Context");
        command.has_hidden_flags |=
            !type.empty() && is_upper(type.front()) && is_identifier(type) && !is_one_of(type, {"Path", "Context"});
        continue;
      }
      const bool is_switch =
          find_word(type, "bool") != npos || is_one_of(parameter.field("value").text(), {"True", "False"});
      Flag flag{"--" + dashed(name.text()), name.span(), is_switch ? Flag::Values::none : Flag::Values::unknown};
      if (is_one_of(type, {"int", "str", "float", "Path"}) && !contains(parameter.text(), "count"))
        flag.values = Flag::Values::one;
      const size_t declared = command.flags.size();
      for (const Node node : parameter.descendants()) {
        if (!node.is("call") || last_name(node.field("function").text()) != "Option") continue;
        command.has_hidden_flags |= !add_flags(node, node.field_name() == "value" ? 1 : 0, flag, command);
      }
      if (command.flags.size() > declared) continue;
      // An alias of `Annotated` may give other names.
      command.has_hidden_flags |= is_identifier(type) && is_upper(type.front()) && type != "Path";
      if (is_switch) command.flags.push_back({"--no" + flag.name.substr(1), flag.span, flag.values});
      if (!parameter.field("value").is("call")) flag.default_value = parameter.field("value");
      command.flags.push_back(std::move(flag));
    }
  }

  void read_call(Node call) {
    const Node callee = call.field("function");
    const auto method = last_name(callee.text());
    const size_t owner = find(callee.field("object").text());
    if (method == "Typer" && call.parent().is("assignment")) {
      typer_apps_.push_back(add(call.parent().field("left").text(), call));
      CommandLine& app = lines_.all.back();
      app.is_group = true;
      for (const char* name : {"--install-completion", "--show-completion"}) app.flags.push_back({name, call.span()});
    } else if (const Node* function =
                   callee.text() == "typer.run" ? lookup(functions_, positional_argument(call, 0).text()) : nullptr) {
      add_typer_options(*function, add(function->field("name").text(), call));
    } else if (owner != npos && is_one_of(method, {"add_command", "add_typer"})) {
      const size_t child = find(positional_argument(call, 0).text());
      attach(child, owner, name_argument(call, 1));
      lines_.all[owner].has_hidden_subcommands |= child != npos && lines_.all[child].names.empty();
    } else if (owner != npos && !call.parent().is("decorator") && method != "main") {
      lines_.all[owner].has_hidden_flags = lines_.all[owner].has_hidden_subcommands = true;
    } else if (owner == npos) {
      for (const Node argument : call.field("arguments").children()) {
        const size_t passed = argument.is("identifier") ? find(argument.text()) : npos;
        if (passed != npos) lines_.all[passed].has_hidden_subcommands = true;
      }
    }
  }

  // An application with one command and no callback is that command, unless another file adds more.
  void merge_only_command(size_t index) {
    auto& all = lines_.all;
    if (holds(has_callback_, index) || std::ranges::count(all, index, &CommandLine::parent) != 1) return;
    const CommandLine& only = *std::ranges::find(all, index, &CommandLine::parent);
    all[index].flags.insert(all[index].flags.end(), only.flags.begin(), only.flags.end());
    all[index].has_hidden_flags |= only.has_hidden_flags;
    all[index].has_positionals = true;
  }

  CommandLines& lines_;
  StringMap<size_t> commands_;
  StringMap<Node> functions_;
  std::vector<size_t> typer_apps_;
  std::vector<size_t> has_callback_;
};

}  // namespace

void read_click(Node root, CommandLines& lines) { ClickReader(lines).read(root); }

}  // namespace checkdocs
