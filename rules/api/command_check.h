// stale-command judges each kind of tool in a file of its own.
#pragma once

#include <utility>

#include "graph/project/invocations.h"
#include "rules/rule.h"

namespace checkdocs::rules {

// One command of a page, under judgement.
struct CommandCheck {
  const Codebase& code;
  const File& page;
  const Invocation& invocation;
  const StringSet& made;
  Ledger& ledger;

  const Whereabouts& where() const { return invocation.where; }
  // Whether what is relative to the current folder must be ours.
  bool is_surely_home() const { return where().is_home && !where().is_lost && !where().may_be_abroad; }

  // `part` is a view into the word.
  void record(const ShellWord& word, std::string_view part, Verdict verdict) const {
    ledger.record({&page, word.text.source(part)}, part, std::move(verdict));
  }

  // The values given to an option, as `-e x` or `--env=x`, each with the word that holds it.
  std::vector<std::pair<const ShellWord*, std::string_view>> values_of(
      std::initializer_list<std::string_view> options) const;
};

// Whether a name only says what kind of thing goes there, as `test_function_name` and `provider` do.
bool is_generic(std::string_view name);

// In an unmarked block, the words after a program's name may be a sentence or a drawing.
bool is_typed_at_a_prompt(const CommandCheck& check);

// Words the fix for a name that is not among `choices`, and offers the likely one.
Verdict choose_instead(Verdict verdict, std::string_view name, const std::vector<std::string>& choices);

// The same, for a name that `holder` would declare. It stays critical only if the name is close to a choice, or if the
// file once had it: otherwise the command may be an illustration.
Verdict trace_choice(const CommandCheck& check, Verdict verdict, std::string_view name,
                     const std::vector<std::string>& choices, const File* holder);

// Without such a trace, a task is ours only where the page tells how to work on this project.
Verdict unless_readers_task(const CommandCheck& check, Verdict verdict);

// Whether the page shows the content of a file, and so has the reader write it.
bool page_supplies(const CommandCheck& check, std::string_view path);
// A file or folder that the command reads.
Verdict judge_input(const CommandCheck& check, std::string_view path);

void check_flags(const CommandCheck& check, const Program& program);
// A word in the place of a subcommand of `title`, whose parser other code adds to. `home` declares that parser.
void check_unlisted_subcommand(const CommandCheck& check, const ShellWord& word, std::string_view title,
                               const File* home);
// The same for the first argument of a program of ours whose parser we cannot follow at all.
void check_first_word(const CommandCheck& check);
// A tool whose settings the project has removed.
void check_abandoned_tool(const CommandCheck& check);
void check_pytest(const CommandCheck& check);
void check_installer(const CommandCheck& check);
void check_console_script(const CommandCheck& check);
// A program that the CMake file beside the page should build.
void check_executable(const CommandCheck& check);
// `word` is `name[extras]`.
void check_distribution(const CommandCheck& check, const ShellWord& word, std::string_view name,
                        std::string_view extras);
void check_conda(const CommandCheck& check);
void check_environments(const CommandCheck& check);
void check_tasks(const CommandCheck& check);
void check_make(const CommandCheck& check);
void check_cmake(const CommandCheck& check);
void check_typing(const File& page, Ledger& ledger);
void check_usages(const Context& context, Ledger& ledger);

// The flags that a page describes, and those that it gives to a program of ours whose parser we cannot follow.
void check_documented_flags(const Context& context, const File& page, const Invocations& invocations, Ledger& ledger);

}  // namespace checkdocs::rules
