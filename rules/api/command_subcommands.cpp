// The subcommands of a program whose parser is put together in many files. Those files may add any subcommand, but
// hardly one that is a slip for another, or that was removed.
#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "graph/history/text_removal.h"
#include "graph/project/packaging.h"
#include "graph/word_index.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

constexpr std::string_view declaration =
    R"(\b(?:add_parser|command|group|add_command|add_typer)\(\s*(?:[\w.]+,\s*)?(?:name=)?["'])";

struct DeclaredSubcommands {
  std::vector<std::string_view> names;  // with underscores, if they are those of functions
};

DeclaredSubcommands read_subcommands(const File& file) {
  static const Regex declared(std::string(declaration) + R"(([a-z][\w-]*)["'])" +
                              R"(|(?s:@[\w.]*\b(?:command|group)\(\s*(?:\w+=|\)).*?\bdef ([a-z]\w*)))" +
                              R"(|class \w+Command\b.*\n(?:.*\n){0,3}? +name = ["']([a-z][\w-]*)["'])");
  DeclaredSubcommands found;
  for (const Match& match : declared.find_all(file.text().view())) {
    for (size_t group = 1; group <= 3; ++group) {
      if (!match[group].empty()) found.names.push_back(match[group]);
    }
  }
  return found;
}

// Of all our programs. A view of the code.
struct Subcommands {
  explicit Subcommands(const Codebase& code) {
    for (const char* word : {"add_parser", "click", "rich_click", "typer", "cleo"}) {
      for (const File* file : code.view<WordIndex>().files_with(word, use::token)) {
        if (file->language() != Language::python || file->role() == Role::test || file->role() == Role::vendored)
          continue;
        files.push_back(file);
        for (const auto name : file->facts(read_subcommands).names)
          places.emplace(replace_all(name, "_", "-"), Place{file, file->text().span_of(name)});
      }
    }
  }

  // An alias or a table of commands has to spell it, and a folder of them has a file of its name.
  bool may_have(const Codebase& code, std::string_view name) const {
    const std::string identifier = replace_all(name, "-", "_");
    if (places.contains(replace_all(name, "_", "-")) || !code.files().named(identifier + ".py").empty()) return true;
    const Regex spelled(fmt::format(R"(["']{}["']|def {}(?:_cmd|_command)?\()", name, identifier));
    return std::ranges::any_of(files, [&](const File* file) { return spelled.is_in(file->text().view()); });
  }

  StringMap<Place> places;
  std::vector<const File*> files;
};

bool is_close(std::string_view written, std::string_view real) {
  constexpr size_t shortest = 6;
  return written.size() >= shortest && digits_of(written) == digits_of(real) && edit_distance(written, real, 1) == 1;
}

}  // namespace

void check_unlisted_subcommand(const CommandCheck& check, const ShellWord& word, std::string_view title,
                               const File* home) {
  const auto name = word.view();
  const auto& known = check.code.view<Subcommands>();
  if (known.places.empty() || !check.code.view<WordIndex>().is_complete() || is_generic(name) ||
      known.may_have(check.code, name))
    return;
  Verdict verdict = drifted("`{}` has no subcommand `{}`", title, name).with_severity(Severity::warning);
  for (const auto& [real, place] : known.places) {
    if (!is_close(name, real)) continue;
    return check.record(word, name,
                        std::move(verdict)
                            .because(fmt::format("the code has `{}`", real), place)
                            .fixed_by(fmt::format("Write `{}`, if that is what was meant", real)));
  }
  if (!home) home = known.places.begin()->second.file;
  const Regex declared(
      fmt::format(R"({}{}["']|\.command\(\)\n(?:[@ )].*\n)*def {}\()", declaration, name, replace_all(name, "-", "_")));
  if (const auto removal = removal_of_text(check.code, *home, declared))
    check.record(word, name, std::move(verdict).because(*removal).fixed_by("Correct or remove it"));
}

void check_first_word(const CommandCheck& check) {
  static const Regex plain(R"([a-z][a-z0-9_-]*)");
  const Invocation& invocation = check.invocation;
  if (invocation.arguments.empty() || !check.code.view<Packaging>().script(invocation.tool())) return;
  const ShellWord& word = invocation.arguments.front();
  if (plain.is_all_of(word.view()) && is_typed_at_a_prompt(check))
    check_unlisted_subcommand(check, word, invocation.tool(), nullptr);
}

}  // namespace checkdocs::rules
