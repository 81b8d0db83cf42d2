// What a page's commands run, and in which folder.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "code/command_lines.h"
#include "graph/docs.h"
#include "graph/history/history.h"
#include "prose/commands.h"

namespace checkdocs {

// Pages seldom say where the reader stands, so this holds every plausible folder.
struct Whereabouts {
  std::vector<std::string> folders;  // the likeliest first
  bool is_lost = false;              // this block has gone to a folder that the repository lacks
  bool may_be_abroad = false;        // the page has fetched or entered another project
  bool is_home = false;              // the page or the command shows that the reader is in our checkout
  bool has_configured = false;       // the page has run CMake or the like, which writes a Makefile

  // The first file or folder that a relative path may mean.
  std::optional<std::string> find(const Files& files, std::string_view path) const;
};

struct Invocation {
  enum class Kind {
    program,  // found on the PATH
    script,   // a path, run directly or by an interpreter
    module,   // `python -m`
  };

  Kind kind = Kind::program;
  const Command* command = nullptr;
  const ShellWord* target = nullptr;  // past launchers such as `sudo`, `uv run` and `torchrun`
  std::span<const ShellWord> arguments;
  Whereabouts where;

  // The name of a tool that may be run as a program or as a module; else empty.
  std::string_view tool() const { return kind == Kind::script ? "" : target->view(); }
};

struct Invocations {
  std::vector<Invocation> all;
  StringSet made;  // the names of the files and folders that the page's commands create
};
Invocations invocations_of(const Docs& docs, const File& page);

// One of our Python programs, with the command lines that it accepts.
struct Program {
  const File* file = nullptr;
  const CommandLines* lines = nullptr;
  std::vector<size_t> roots;  // of `lines`; more than one if we cannot tell which is used

  explicit operator bool() const { return !roots.empty(); }
};
Program program_of(const Codebase& code, const Invocation& invocation);
// The one that runs when a file does; `file` may be null.
Program program_behind(const Codebase& code, const File* file);

// The commit that took a flag out of a program's file, if no source file spells the flag any more.
std::optional<Removal> removal_of_flag(const Codebase& code, const File& file, std::string_view flag);

// The file that `python -m` runs, found from the reader's folder or among our packages; a package's `__init__.py` if
// it has no `__main__.py`.
const File* module_file(const Codebase& code, const Whereabouts& where, std::string_view module);

}  // namespace checkdocs
