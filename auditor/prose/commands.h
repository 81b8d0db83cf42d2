// The shell commands that a page shows, in fences, console sessions, notebooks' `!` lines and code spans. Docs are full
// of placeholders that no shell would accept, so this is a forgiving lexer and not a parser.
#pragma once

#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct ShellWord {
  Excerpt text;            // without its quotes
  bool is_literal = true;  // no variable, substitution, glob or placeholder is in it

  std::string_view view() const { return text.view(); }
};

struct Command {
  std::vector<ShellWord> settings;  // `NAME=value` before the program
  std::vector<ShellWord> words;
  std::vector<ShellWord> outputs;  // of redirections
  BlockId block = no_block;
  size_t offset = 0;  // in the block's text, of the code span that holds it
};

struct Commands {
  std::vector<Command> all;  // in reading order
};
Commands read_commands(const Document& document);

}  // namespace checkdocs
