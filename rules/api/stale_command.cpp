// A command that cannot work against this tree.
#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/history/text_removal.h"
#include "graph/project/packaging.h"
#include "graph/project/page_subject.h"
#include "graph/resolver/resolver.h"
#include "prose/mentions.h"
#include "prose/stance.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

Verdict judge_module(const CommandCheck& check, std::string_view module) {
  if (const File* file = module_file(check.code, check.where(), module)) {
    const bool is_bare_package = name_of(file->path()) == "__init__.py" && file->role() == Role::product &&
                                 check.code.view<Resolver>().module_of(*file) == module;
    if (!is_bare_package || check.code.files().is_ignored(join_path(folder_of(file->path()), "__main__.py")))
      return verified({file, {}});
    return drifted("`{}` is a package that `python -m` cannot run", module)
        .because(fmt::format("{} has no __main__.py", folder_of(file->path())), {file, {}})
        .fixed_by("Name one of its modules, or add a __main__.py");
  }
  const auto& resolver = check.code.view<Resolver>();
  if (const auto found = resolver.import(module); found.absent()) {
    if (is_made_up(found.missing)) return unknown("it is a placeholder");
    auto verdict = drifted("there is no module `{}`", module)
                       .because(fmt::format("`{}` has no `{}`", found.owner.name, found.missing), found.owner.place);
    const auto& history = check.code.view<History>();
    const std::string stem = replace_all(module, ".", "/");
    const auto choices = resolver.member_names(found.owner);
    if (history.removed_paths_ending_with(stem + ".py").empty() && history.removed_paths_ending_with(stem).empty())
      return trace_choice(check, std::move(verdict), found.missing, choices, nullptr);
    return choose_instead(std::move(verdict), found.missing, choices);
  }
  if (is_one_of(module, {"install", "uninstall"}))
    return drifted("there is no module `{}`", module)
        .because("it is a command of pip")
        .replace_with(fmt::format("pip {}", module));
  if (!contains(module, '.')) return unknown("it may be another project's module");
  const std::string path = replace_all(module, ".", "/") + ".py";
  if (check.code.view<History>().removed_paths_ending_with(path).empty()) return unknown("the repository never had it");
  Verdict verdict = judge_input(check, path);
  if (verdict.outcome != Verdict::Outcome::drifted) return verdict;
  verdict.message = fmt::format("the module `{}` no longer exists", module);
  verdict.replacements.clear();
  return std::move(verdict).fixed_by("Name the module that took its place, or remove the command");
}

// `tests.module.Class.method`, of which the module is judged.
void check_unittest(const CommandCheck& check) {
  static const Regex test_name(R"(([a-z_]\w*(?:\.[a-z_]\w*)+)(?:\.[A-Z][\w.]*)?)");
  if (check.where().is_lost || !(check.where().is_home || is_contributor_page(check.page))) return;
  for (const auto& word : check.invocation.arguments) {
    const auto module = test_name.match(word.view())[1];
    if (module.empty() || module.ends_with(".py") || is_generic(after_last(module, "."))) continue;
    Verdict verdict = judge_module(check, module);
    if (!module_file(check.code, check.where(), module)) check.record(word, module, std::move(verdict));
  }
}

// Only a bare argument is surely read: an option's value may name what the command writes.
void check_path_arguments(const CommandCheck& check) {
  std::string_view previous;
  for (const auto& word : check.invocation.arguments) {
    const bool follows_option = std::exchange(previous, word.view()).starts_with('-');
    if (follows_option || !word.is_literal || word.view().starts_with('-') || !contains(word.view(), '/')) continue;
    if (word.view().find_first_of(":= ") == npos) check.record(word, word.view(), judge_input(check, word.view()));
  }
}

// A script that starts another project's program has that program's flags. Its own parsers read what that passes back.
bool hands_over(const File& script) {
  static const Regex start(R"((?m)^if __name__ == .__main__.:\s+(?:sys\.exit\()?(\w+)\.main\(\))");
  const auto module = start.find(script.text().view())[1];
  return !module.empty() && contains(script.text().view(), fmt::format("\nimport {}\n", module));
}

// The shell looks for a bare name on the PATH, where packaging may have put a script from any folder.
bool may_be_installed(const CommandCheck& check) {
  const ShellWord& target = *check.invocation.target;
  const Files& files = check.code.files();
  return &target == &check.invocation.command->words.front() && !contains(target.view(), '/') &&
         !check.where().find(files, target.view()) && !files.named(target.view()).empty();
}

// As in `--settings=tests.sqlite`. Only history tells such a value from any other with a dot.
void check_module_values(const CommandCheck& check) {
  static const Regex dotted(R"((?:--ds|--settings|DJANGO_SETTINGS_MODULE)=([a-z_]\w*(?:\.[a-z_]\w*)+))");
  const Command& command = *check.invocation.command;
  for (const auto* words : {&command.settings, &command.words}) {
    for (const ShellWord& word : *words) {
      const auto module = contains(word.view(), '=') ? dotted.match(word.view())[1] : "";
      if (module.empty() || !is_contributor_page(check.page) || module_file(check.code, check.where(), module))
        continue;
      if (const auto removal = check.code.view<History>().removal_of_path(replace_all(module, ".", "/") + ".py")) {
        check.record(word, module,
                     drifted("the module `{}` no longer exists", module)
                         .because(*removal)
                         .fixed_by("Name the module that took its place")
                         .with_severity(Severity::warning));
      }
    }
  }
}

// False if the command runs no tool whose arguments we know.
bool check_known_tool(const CommandCheck& check) {
  using Judge = void (*)(const CommandCheck&);
  static const StringMap<Judge> judges{
      {"pytest", check_pytest},    {"py.test", check_pytest}, {"unittest", check_unittest}, {"pip", check_installer},
      {"pip3", check_installer},   {"pipx", check_installer}, {"uv", check_installer},      {"poetry", check_installer},
      {"conda", check_conda},      {"mamba", check_conda},    {"micromamba", check_conda},  {"tox", check_environments},
      {"nox", check_environments}, {"make", check_make},      {"gmake", check_make}};
  const Judge* judge = lookup(judges, check.invocation.tool());
  if (judge) (*judge)(check);
  return judge != nullptr;
}

void check_command(const CommandCheck& check) {
  const Invocation& invocation = check.invocation;
  const ShellWord& target = *invocation.target;
  check_cmake(check);
  check_tasks(check);
  check_module_values(check);
  if (!target.is_literal) return;
  check_abandoned_tool(check);
  // The project may be that very tool.
  if (check_known_tool(check) && !check.code.view<Packaging>().script(invocation.tool())) return;
  if (invocation.kind == Invocation::Kind::program) check_console_script(check);
  if (invocation.kind == Invocation::Kind::module)
    check.record(target, target.view(), judge_module(check, target.view()));
  const Block& block = check.page.document().blocks[invocation.command->block];
  // A line of output or of a drawn tree may start with a path too.
  const bool is_run = &target != &invocation.command->words.front() || target.view().starts_with("./") ||
                      (language_of_fence(block.name) == Language::shell && !invocation.arguments.empty());
  if (invocation.kind == Invocation::Kind::script) {
    // With no suffix it is a subcommand, as in `ipython profile`.
    const bool is_word = invocation.command->words.front().view() == "ipython" && is_identifier(target.view());
    if (!is_run || is_word || target.view().starts_with('-') || may_be_installed(check)) return;
    check.record(target, target.view(), judge_input(check, target.view()));
    if (check.where().find(check.code.files(), target.view())) {
      check_path_arguments(check);
    } else if (&target == &invocation.command->words.front()) {
      check_executable(check);
    }
    // In a manual, a lone name may be the reader's script even if we have one of that name.
    const bool is_lone = !contains(target.view(), '/') && !is_beside_code(check.page);
    if (is_lone && (!check.is_surely_home() || page_supplies(check, target.view()))) return;
  }
  const Program program = program_of(check.code, invocation);
  if (program && !hands_over(*program.file)) check_flags(check, program);
  if (!program) check_first_word(check);
}

bool is_in_a_drawing(const File& page, const Command& command) {
  static const Regex border(R"(^\s*(\| .*\|\s*$|[│┃║]))");
  const size_t at = command.words.front().text.source().begin;
  constexpr size_t widest_drawing = 400;
  const auto line = page.text().line(page.text().line_of(at));
  return !page.document().blocks[command.block].is_prose() && line.size() <= widest_drawing && border.is_in(line);
}

void check_page(const Context& context, const File& page, Ledger& ledger) {
  const Document& document = page.document();
  const Invocations invocations = invocations_of(context.docs, page);
  Ledger exact;
  for (const auto& invocation : invocations.all) {
    const Command& command = *invocation.command;
    if (stance_at(page.facts(read_stances), document, document.blocks[command.block], command.offset) ==
            Stance::present &&
        !is_in_a_drawing(page, command))
      check_command({context.code, page, invocation, invocations.made, exact});
  }
  Ledger loose;
  check_typing(page, loose);
  check_documented_flags(context, page, invocations, loose);
  // A word gets one finding, and what a parser shows is the better one.
  std::set<Span> reported;
  for (Ledger* part : {&exact, &loose}) {
    for (Judgement& one : part->take_judgements()) {
      if (one.verdict.outcome != Verdict::Outcome::drifted || reported.insert(one.place.span).second)
        ledger.record(one.place, one.subject, std::move(one.verdict));
    }
  }
}

void run(const Context& context, Ledger& ledger) {
  context.each_page([&](const File& page) {
    if (!is_record_page(page.path(), page.document())) check_page(context, page, ledger);
  });
  check_usages(context, ledger);
}

}  // namespace

std::vector<std::pair<const ShellWord*, std::string_view>> CommandCheck::values_of(
    std::initializer_list<std::string_view> options) const {
  std::vector<std::pair<const ShellWord*, std::string_view>> values;
  std::string_view previous;
  for (const auto& word : invocation.arguments) {
    const bool follows = is_one_of(std::exchange(previous, word.view()), options);
    const bool joins = contains(word.view(), '=') && is_one_of(before(word.view(), "="), options);
    if (word.is_literal && (follows || joins))
      values.emplace_back(&word, follows ? word.view() : after(word.view(), "="));
  }
  return values;
}

bool is_generic(std::string_view name) {
  static const Regex kind(
      "(name|method|func(tion)?|class(name)?|case|feature|module|specific|particular|single|example|x+|extras?|"
      "groups?|"
      "provider|backend|plugin|option|package|dependency|testname|testclass)\\d?");
  auto parts = name_parts(name);
  std::erase(parts, "test");
  const auto is_kind = [](const std::string& part) { return kind.is_all_of(part); };
  return is_made_up(name) || (!parts.empty() && std::ranges::all_of(parts, is_kind));
}

bool is_typed_at_a_prompt(const CommandCheck& check) {
  const Block* block = check.page.document().at(check.invocation.command->block);
  if (!block || block->is_prose() || language_of_fence(block->name) == Language::shell) return true;
  const auto text = trim(block->text.view());
  return contains(text, "$ ") || (!contains(text, '\n') && check.invocation.arguments.size() == 1);
}

Verdict choose_instead(Verdict verdict, std::string_view name, const std::vector<std::string>& choices) {
  constexpr size_t most_listed = 8;
  std::string fix = "Correct or remove it" + did_you_mean(name, choices);
  if (!fix.ends_with('?') && !choices.empty() && choices.size() <= most_listed)
    fix = fmt::format("Use one of `{}`", join(choices, "`, `"));
  return std::move(verdict).fixed_by(std::move(fix));
}

Verdict trace_choice(const CommandCheck& check, Verdict verdict, std::string_view name,
                     const std::vector<std::string>& choices, const File* holder) {
  const Regex declared(R"((?m)(?:^|["':.]|^ +|def ))" + Regex::escape(name) + R"((?:["'(\]]| ?[:=]))");
  const auto removal = holder ? removal_of_text(check.code, *holder, declared) : std::nullopt;
  if (removal) verdict.because(*removal);
  // Short names are a few letters apart by chance.
  const size_t slips = name.size() < 10 ? 1 : 2;
  const auto is_close = [&](const std::string& choice) { return edit_distance(name, choice, slips) <= slips; };
  if (!removal && std::ranges::none_of(choices, is_close)) verdict.severity = Severity::warning;
  return choose_instead(std::move(verdict), name, choices);
}

Verdict unless_readers_task(const CommandCheck& check, Verdict verdict) {
  if (!verdict.severity) return verdict;
  const bool is_in_passing = check.page.document().blocks[check.invocation.command->block].is_prose();
  const bool is_our_tool = holds(check.code.view<Packaging>().names(), check.invocation.tool());
  const bool is_ours = is_contributor_page(check.page) || (is_beside_code(check.page) && !is_our_tool);
  return is_ours && !is_in_passing ? verdict : unknown("it never was ours, and may be another project's");
}

extern const Rule stale_command{.id = "stale-command",
                                .family = "api",
                                .severity = Severity::critical,
                                .summary = "A command names a script, flag, target or option that the project lacks",
                                .run = run};

}  // namespace checkdocs::rules
