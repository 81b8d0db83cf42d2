// The command lines in the docstring that opens a script, which tell how to run that script.
#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/tokens.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "graph/project/provenance.h"
#include "prose/mentions.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

std::string_view opening_docstring(const File& file) {
  Lexer lexer(Language::python, file.text().view());
  Token token = lexer.next();
  while (token.kind == Token::Kind::comment || (token && token.text == "r")) token = lexer.next();
  return token.kind == Token::Kind::string ? token.text : "";
}

// Each line that runs a script, with those that go on with it.
Commands commands_in(std::string_view docstring, const File& file) {
  static const Regex line(R"((?m)^[ \t]*(?:\$ |Usage: *)?(python3? +[\w./-]+\.py\b(?:.*\\\n)*.*))");
  Document document;
  for (const Match& match : line.find_all(docstring)) {
    document.blocks.push_back(
        {.kind = Block::Kind::code, .name = "sh", .text = Excerpt(match[1], file.text().span_of(match[1]).begin)});
  }
  return read_commands(document);
}

// A script that was renamed, or copied from another, keeps the old name in its usage.
std::optional<Verdict> judge_name(const Codebase& code, const File& file, std::string_view path) {
  const auto name = name_of(path);
  if (!code.files().named(name).empty() || is_common_file_name(name) || is_generic(stem_of(name))) return std::nullopt;
  Verdict verdict = drifted("the command needs `{}`, which does not exist", path)
                        .because(fmt::format("this script is {}", name_of(file.path())))
                        .fixed_by(fmt::format("Name `{}`", name_of(file.path())))
                        .with_severity(Severity::warning);
  const bool is_akin = shared_parts(stem_of(name), stem_of(file.path())) > 0 || is_slip_of(name, name_of(file.path()));
  if (is_akin || !code.view<History>().removed_paths_ending_with(name).empty()) return verdict;
  return std::nullopt;
}

void check_script(const Codebase& code, const File& file, Ledger& ledger) {
  const auto docstring = opening_docstring(file);
  if (!contains(docstring, ".py") || !contains(docstring, "python") || is_specimen(file)) return;
  const StringSet made;
  const auto own_name = name_of(file.path());
  for (const Command& command : commands_in(docstring, file).all) {
    if (command.words.size() < 2 || !command.words[0].view().starts_with("python")) continue;
    const ShellWord& script = command.words[1];
    if (name_of(script.view()) != own_name) {
      auto verdict = find_word(docstring, own_name) == npos ? judge_name(code, file, script.view()) : std::nullopt;
      if (verdict) ledger.record({&file, script.text.source()}, script.view(), std::move(*verdict));
      continue;
    }
    const Invocation invocation{.kind = Invocation::Kind::script,
                                .command = &command,
                                .target = &script,
                                .arguments = std::span(command.words).subspan(2)};
    const Program program = invocation.arguments.empty() ? Program() : program_behind(code, &file);
    if (program) check_flags({code, file, invocation, made, ledger}, program);
  }
}

}  // namespace

void check_usages(const Context& context, Ledger& ledger) {
  const auto& files = context.code.files().all();
  parallel_for(files.size(), [&](size_t index) {
    const File& file = *files[index];
    if (file.language() == Language::python && file.role() != Role::vendored && file.role() != Role::test &&
        context.wants(file))
      check_script(context.code, file, ledger);
  });
}

}  // namespace checkdocs::rules
