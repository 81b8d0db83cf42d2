// The command lines that one Python file accepts, through argparse, click, typer, Fire or jsonargparse. Nodes point
// into the tree.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "code/syntax.h"

namespace checkdocs {

struct Flag {
  enum class Values { none, one, unknown };

  std::string name;  // with its dashes; each spelling is a flag of its own
  Span span;
  Values values = Values::unknown;
  std::vector<std::string> choices;  // empty if any value will do
  Node default_value;
};

// A program or one of its subcommands.
struct CommandLine {
  std::vector<std::string> names;  // by which its parent knows it
  std::string identifier;          // of the function or variable that stands for it
  Span span;
  size_t parent = npos;  // in `CommandLines::all`
  std::vector<Flag> flags;

  bool abbreviates = false;       // a long flag may be cut short
  bool has_positionals = false;   // so a word need not be a subcommand
  bool is_group = false;          // it has subcommands
  bool has_hidden_flags = false;  // declared where we cannot see
  bool has_hidden_subcommands = false;
  bool passes_on_the_rest = false;  // what it does not know goes to another program
};

struct CommandLines {
  std::vector<CommandLine> all;
  // Flags that helpers add to whatever parser they are given, and other strings that look like flags.
  std::vector<Flag> loose;
};

CommandLines read_command_lines(const Tree& tree);

// Its parts.
void read_argparse(Node root, CommandLines& lines);
void read_click(Node root, CommandLines& lines);
void read_function_programs(Node root, CommandLines& lines);

// What the parts share. The strings of a list or tuple; none unless all are literal.
std::vector<std::string> string_items(Node list);

}  // namespace checkdocs
