// Follows parsers through the variables that hold them, in source order.
#include "code/command_lines.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

Flag::Values values_of(Node call) {
  const Node action = keyword_argument(call, "action");
  const std::string name = string_value(action).value_or(std::string(last_name(action.text())));
  if (name.starts_with("store_") ||
      is_one_of(name, {"count", "help", "version", "append_const", "BooleanOptionalAction"})) {
    return Flag::Values::none;
  }
  const bool is_plain = is_one_of(name, {"", "store", "append"}) && !keyword_argument(call, "nargs");
  return is_plain && !call.field("arguments").child_of_kind("dictionary_splat") ? Flag::Values::one
                                                                                : Flag::Values::unknown;
}

class ArgparseReader {
 public:
  explicit ArgparseReader(CommandLines& lines) : lines_(lines) {}

  void read(Node root) {
    for (const Node node : root.descendants()) {
      if (node.is("function_definition")) functions_.emplace(node.field("name").text());
    }
    for (const Node node : root.descendants()) {
      if (node.is("call")) read_call(node);
      if (node.is("function_definition")) forget_parameters(node);
    }
    for (auto& command : lines_.all) {
      command.has_hidden_flags |= has_hidden_flags_;
      command.has_hidden_subcommands |= has_hidden_flags_ || has_loose_subcommands_;
      command.passes_on_the_rest = passes_on_the_rest_;
    }
  }

 private:
  // A parameter may be any parser, whatever an earlier variable of its name held.
  void forget_parameters(Node function) {
    for (const Node node : function.field("parameters").descendants()) {
      if (node.is("identifier") && holders_.contains(node.text())) holders_[std::string(node.text())] = npos;
    }
  }

  // The command that a parser, a group of arguments or a set of subparsers belongs to; npos if we cannot tell.
  size_t command_of(Node receiver) const {
    const size_t* found = lookup(holders_, receiver.text());
    return found ? *found : npos;
  }

  void hold(Node call, size_t command) {
    if (call.parent().is("assignment")) holders_[std::string(call.parent().field("left").text())] = command;
    // What is chained or passed on without a name is out of our sight.
    if (!is_one_of(call.parent().kind(), {"assignment", "expression_statement", "return_statement"}))
      has_hidden_flags_ = true;
  }

  void read_call(Node call) {
    const Node callee = call.field("function");
    const auto method = last_name(callee.text());
    const Node receiver = callee.field("object");
    const size_t command = command_of(receiver);
    if (method.ends_with("ArgumentParser")) {
      add_command(call, npos, {});
      has_hidden_flags_ |= method != "ArgumentParser";
    } else if (method == "add_parser") {
      add_subcommand(call, command);
    } else if (method == "add_argument") {
      add_argument(call, command);
    } else if (is_one_of(method, {"add_subparsers", "add_argument_group", "add_mutually_exclusive_group"})) {
      if (command != npos && method == "add_subparsers") lines_.all[command].is_group = true;
      has_loose_subcommands_ |= command == npos && method == "add_subparsers";
      hold(call, command);
    } else if (method.starts_with("parse_") && method.ends_with("_args") && receiver) {
      passes_on_the_rest_ |= contains(method, "known");
      has_hidden_flags_ |= command == npos && !is_local_call(receiver);
    } else {
      read_other_call(call, receiver, method);
    }
  }

  bool is_local_call(Node node) const { return node.is("call") && functions_.contains(node.field("function").text()); }

  // Code that we cannot see may add to a parser that it is given.
  void read_other_call(Node call, Node receiver, std::string_view method) {
    const bool is_harmless = method.starts_with("print_") || method.starts_with("format_") ||
                             is_one_of(method, {"error", "exit", "set_defaults", "get_default"});
    has_hidden_flags_ |= receiver && holders_.contains(receiver.text()) && !is_harmless;
    if (is_local_call(call)) {
      if (call.parent().is("assignment") && contains(lower(method), "parser") && lines_.all.size() == 1) hold(call, 0);
      return;
    }
    if (call.parent().is("assignment") && holders_.contains(call.parent().field("left").text())) hold(call, npos);
    for (const Node argument : call.field("arguments").children()) {
      const auto text = (argument.is("keyword_argument") ? argument.field("value") : argument).text();
      has_hidden_flags_ |= holders_.contains(text) || (is_identifier(text) && contains(text, "parser"));
    }
  }

  void add_command(Node call, size_t parent, std::vector<std::string> names) {
    CommandLine command{.names = std::move(names), .span = call.span(), .parent = parent};
    command.abbreviates = keyword_argument(call, "allow_abbrev").text() != "False";
    command.has_hidden_flags = keyword_argument(call, "parents") || keyword_argument(call, "prefix_chars") ||
                               call.field("arguments").child_of_kind("dictionary_splat");
    for (const char* help : {"-h", "--help"}) command.flags.push_back({help, call.span(), Flag::Values::none});
    lines_.all.push_back(std::move(command));
    hold(call, lines_.all.size() - 1);
  }

  void add_subcommand(Node call, size_t parent) {
    const auto name = string_value(positional_argument(call, 0));
    const Node aliases = keyword_argument(call, "aliases");
    auto names = string_items(aliases);
    has_loose_subcommands_ |= parent == npos || !name || (aliases && names.empty());
    if (parent == npos || !name) return hold(call, npos);
    names.insert(names.begin(), *name);
    add_command(call, parent, std::move(names));
  }

  void add_argument(Node call, size_t command) {
    Flag flag{.values = values_of(call), .default_value = keyword_argument(call, "default")};
    if (flag.values == Flag::Values::one && is_one_of(keyword_argument(call, "type").text(), {"", "str"})) {
      flag.choices = string_items(keyword_argument(call, "choices"));
    }
    auto& flags = command == npos ? lines_.loose : lines_.all[command].flags;
    const auto count = keyword_argument(call, "nargs").text();
    has_hidden_flags_ |= count.ends_with("REMAINDER") || contains(count, "...") || !positional_argument(call, 0);
    for (size_t index = 0; const Node argument = positional_argument(call, index); ++index) {
      const auto name = string_value(argument);
      if (!name) {
        has_hidden_flags_ = true;
      } else if (!name->starts_with('-')) {
        (command == npos ? has_loose_subcommands_ : lines_.all[command].has_positionals) = true;
      } else {
        flag.name = *name;
        flag.span = argument.span();
        flags.push_back(flag);
        if (name->starts_with("--") && contains(keyword_argument(call, "action").text(), "Bool")) {
          flags.push_back({"--no" + name->substr(1), flag.span, Flag::Values::none});
        }
      }
    }
  }

  CommandLines& lines_;
  StringSet functions_;
  StringMap<size_t> holders_;
  // Of every command in the file.
  bool has_hidden_flags_ = false;
  bool has_loose_subcommands_ = false;
  bool passes_on_the_rest_ = false;
};

}  // namespace

void read_argparse(Node root, CommandLines& lines) { ArgparseReader(lines).read(root); }

}  // namespace checkdocs
