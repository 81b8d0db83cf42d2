// A command that cannot work against this tree.
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/syntax.h"
#include "graph/history/history.h"
#include "graph/history/text_removal.h"
#include "graph/names/near_misses.h"
#include "graph/project/packaging.h"
#include "graph/project/page_subject.h"
#include "graph/resolver/resolver.h"
#include "prose/mentions.h"
#include "prose/stance.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

// A lone name such as `app.py` or `requirements.txt` is as likely the reader's own file.
bool is_surely_ours(const CommandCheck& check, std::string_view path, std::string_view folder) {
  if (contains(trim(path, "./"), '/')) return true;
  if (!check.is_surely_home()) return false;
  // Prose speaks of such files in general.
  const bool is_in_passing = check.page.document().blocks[check.invocation.command->block].is_prose();
  if (is_in_passing && is_common_file_name(name_of(path)) && !is_contributor_page(check.page) &&
      !is_beside_code(check.page))
    return false;
  return folder == check.where().folders.front() || (folder.empty() && is_setup_page(check.page));
}

// Whether the page shows the content of a file, and so has the reader write it.
bool page_supplies(const CommandCheck& check, std::string_view path) {
  const auto name = name_of(path);
  const bool is_lone_script =
      name == without_prefix(path, "./") && language_of_path(name) == Language::python && !is_beside_code(check.page);
  const auto& blocks = check.page.document().blocks;
  for (BlockId id = 1; id < check.invocation.command->block; ++id) {
    const Block& code = blocks[id];
    if (code.kind != Block::Kind::code || language_of_fence(code.name) != language_of_path(name)) continue;
    if (is_lone_script && !contains(name, "setup")) return true;
    if (contains(blocks[id - 1].text.view(), name) && !contains(code.text.view(), name)) return true;
  }
  return false;
}

// Nobody keeps a script or a list of requirements of their own in a folder of ours, among others named like it.
std::optional<std::string> folder_meant_to_hold(const CommandCheck& check, std::string_view path) {
  const Language language = language_of_path(path);
  const bool is_script =
      path == check.invocation.target->view() && (language == Language::python || language == Language::shell);
  const bool is_list = is_one_of(check.invocation.tool(), {"pip", "conda", "mamba"});
  const bool is_specific = name_parts(stem_of(path)).size() > 1 && !contains(path, "name") && !contains(path, "new_");
  if ((!is_list && !(is_script && is_specific)) || !check.is_surely_home() || trim(folder_of(path), "./").empty())
    return std::nullopt;
  const auto folder = check.where().find(check.code.files(), folder_of(path));
  const auto is_akin = [&](const File* file) {
    if (folder_of(file->path()) != *folder) return false;
    if (is_list && is_setup_page(check.page) && suffix_of(file->path()) == suffix_of(path)) return true;
    return is_specific && shared_parts(stem_of(file->path()), stem_of(path)) >= 0.5;
  };
  return folder && std::ranges::any_of(check.code.files().under(*folder), is_akin) ? folder : std::nullopt;
}

// Whether a folder that has the file is named in `words`, which may tell the reader to stand there.
bool may_be_run_elsewhere(const CommandCheck& check, std::string_view path, std::string_view words) {
  const auto tail = without_prefix(path, "./");
  return std::ranges::any_of(check.code.files().ending_with(tail), [&](std::string_view whole) {
    const auto home = trim_right(without_suffix(whole, tail), "/");
    return !home.empty() && is_within(home, folder_of(check.page.path())) && find_word(words, name_of(home)) != npos;
  });
}

// From the heading above a command to the block that holds it.
std::string_view words_before(const CommandCheck& check) {
  const Document& document = check.page.document();
  const Block& block = document.blocks[check.invocation.command->block];
  const Block* heading = document.at(block.section);
  return check.page.text().slice({std::min(heading ? heading->span.end : 0, block.span.begin), block.span.begin});
}

// Never having existed is little evidence: the file may be generated, or the reader's own.
Verdict judge_path_never_seen(const CommandCheck& check, std::string_view path) {
  const Files& files = check.code.files();
  const std::string& folder = check.where().folders.front();
  const auto is_hidden = [&](const std::string& start) {
    const auto whole = resolve_path(start, path);
    return !whole || files.is_ignored(*whole) || files.is_out_of_sight(*whole);
  };
  if (is_made_up(path) || check.made.contains(name_of(path)) || check.where().may_be_abroad ||
      std::ranges::any_of(check.where().folders, is_hidden) || page_supplies(check, path)) {
    return unknown("the repository never had it");
  }
  if (!contains(path, '/') && may_be_run_elsewhere(check, path, check.page.text().view()))
    return unknown("it may be run in a folder that the page names");
  std::string meant = check.code.view<NearMisses>().of_path(path, folder);
  for (const char* suffix : {".txt", ".sh", ".py"}) {
    const bool is_run = path == check.invocation.target->view() && language_of_path(path) == Language::other;
    if (meant.empty() && check.is_surely_home() && (suffix_of(path).empty() || is_run) &&
        path != check.invocation.command->words.front().view())
      meant = check.where().find(files, std::string(without_suffix(path, suffix_of(path))) + suffix).value_or("");
  }
  Verdict verdict = drifted("the command needs `{}`, which does not exist", path).with_severity(Severity::warning);
  if (!meant.empty()) {
    return std::move(verdict)
        .because(fmt::format("the repository has {}", meant), {files.find(meant), {}})
        .fixed_by(fmt::format("Name `{}`", meant));
  }
  const auto& history = check.code.view<History>();
  // The page may not say in which folder the file lay, but now none has it.
  if (is_contributor_page(check.page) && check.is_surely_home() && files.named(name_of(path)).empty()) {
    const auto earlier = history.removed_paths_ending_with(without_prefix(path, "./"));
    if (const auto removal = earlier.empty() ? std::nullopt : history.removal_of_path(earlier.front()))
      return std::move(verdict).because(*removal).fixed_by("Name what took its place, or remove the command");
  }
  const auto holder = folder_meant_to_hold(check, path);
  if (!holder) return unknown("the repository never had it");
  return std::move(verdict).because(fmt::format("{} has no such file", *holder)).fixed_by("Name one of its files");
}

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
  if (!contains(module, '.')) return unknown("it may be another project's module");
  const std::string path = replace_all(module, ".", "/") + ".py";
  if (check.code.view<History>().removed_paths_ending_with(path).empty()) return unknown("the repository never had it");
  Verdict verdict = judge_input(check, path);
  if (verdict.outcome != Verdict::Outcome::drifted) return verdict;
  verdict.message = fmt::format("the module `{}` no longer exists", module);
  verdict.replacements.clear();
  return std::move(verdict).fixed_by("Name the module that took its place, or remove the command");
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

// The program of `python -c`.
void check_inline_program(const Command& command, const File& page, Ledger& ledger) {
  const auto& words = command.words;
  if (words.size() < 3 || !words[0].view().starts_with("python") || words[1].view() != "-c" || !words[2].is_literal)
    return;
  const Excerpt& program = words[2].text;
  const auto text = program.view();
  const auto opened = std::ranges::count(text, '(') - std::ranges::count(text, ')');
  const Span source = program.source();
  const bool is_quoted = source.begin > 0 && contains("\"'", page.text().view()[source.begin - 1]);
  if (opened == 0 || !is_quoted || contains(text, '\n') || !Tree(Language::python, text).root().has_error()) return;
  static const Regex call(R"((\w+)\()");
  const auto calls = call.find_all(text);
  if (calls.empty()) return;
  const auto name = calls.back()[1];
  ledger.record({&page, program.source(name)}, name,
                drifted("the program does not parse near `{}`", name)
                    .because("its round brackets do not match")
                    .fixed_by(opened > 0 ? "Add a `)`" : "Remove a `)`"));
}

// A script that starts another project's program has that program's flags. Its own parsers read what that passes back.
bool hands_over(const File& script) {
  static const Regex start(R"((?m)^if __name__ == .__main__.:\s+(?:sys\.exit\()?(\w+)\.main\(\))");
  const auto module = start.find(script.text().view())[1];
  return !module.empty() && contains(script.text().view(), fmt::format("\nimport {}\n", module));
}

void check_command(const CommandCheck& check) {
  const Invocation& invocation = check.invocation;
  const ShellWord& target = *invocation.target;
  check_cmake(check);
  check_tasks(check);
  if (!target.is_literal) return;
  const auto tool = invocation.tool();
  if (is_one_of(tool, {"pytest", "py.test"})) return check_pytest(check);
  if (is_one_of(tool, {"pip", "pip3", "pipx", "uv", "poetry"})) return check_installer(check);
  if (is_one_of(tool, {"conda", "mamba", "micromamba"})) return check_conda(check);
  if (is_one_of(tool, {"tox", "nox"})) return check_environments(check);
  if (is_one_of(tool, {"make", "gmake"})) return check_make(check);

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
    if (!is_run || is_word || target.view().starts_with('-')) return;
    check.record(target, target.view(), judge_input(check, target.view()));
    if (check.where().find(check.code.files(), target.view())) check_path_arguments(check);
    // In a manual, a lone name may be the reader's script even if we have one of that name.
    const bool is_lone = !contains(target.view(), '/') && !is_beside_code(check.page);
    if (is_lone && (!check.is_surely_home() || page_supplies(check, target.view()))) return;
  }
  if (const Program program = program_of(check.code, invocation); program && !hands_over(*program.file))
    check_flags(check, program);
}

bool is_in_a_drawing(const File& page, const Command& command) {
  static const Regex border(R"(^\s*(\| .*\|\s*$|[│┃║]))");
  const size_t at = command.words.front().text.source().begin;
  constexpr size_t widest_drawing = 400;
  const auto line = page.text().line(page.text().line_of(at));
  return !page.document().blocks[command.block].is_prose() && line.size() <= widest_drawing && border.is_in(line);
}

void run(const Context& context, Ledger& ledger) {
  context.each_page([&](const File& page) {
    const Document& document = page.document();
    if (is_record_page(page.path(), document)) return;
    const Invocations invocations = invocations_of(context.docs, page);
    for (const auto& invocation : invocations.all) {
      const Command& command = *invocation.command;
      if (stance_at(page.facts(read_stances), document, document.blocks[command.block], command.offset) !=
          Stance::present)
        continue;
      if (is_in_a_drawing(page, command)) continue;
      check_command({context.code, page, invocation, invocations.made, ledger});
    }
    for (const Command& command : page.facts(read_commands).all) check_inline_program(command, page, ledger);
    check_documented_flags(context, page, invocations, ledger);
  });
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

Verdict judge_input(const CommandCheck& check, std::string_view path) {
  const Files& files = check.code.files();
  if (const auto found = check.where().find(files, path)) return verified({files.find(*found), {}});
  if (check.where().is_lost || path.starts_with('/')) return unknown("it is not in this repository");

  for (const auto& folder : check.where().folders) {
    const auto whole = resolve_path(folder, path);
    if (!whole || files.is_ignored(*whole) || files.is_out_of_sight(*whole) || !is_surely_ours(check, path, folder))
      continue;
    const auto removal = check.code.view<History>().removal_of_path(*whole);
    if (!removal) continue;
    if (check.made.contains(name_of(path)) || page_supplies(check, path)) return unknown("the reader makes it");
    if (may_be_run_elsewhere(check, path, words_before(check)))
      return unknown("it may be run in a folder that the page names");
    Verdict verdict = drifted("the command needs `{}`, which no longer exists", path).because(*removal);
    // A manual may show the reader's project, with a file that happens to be named like an old one of ours.
    if (!check.is_surely_home() && removal->successor.empty()) verdict.severity = Severity::warning;
    if (removal->successor.empty())
      return std::move(verdict).fixed_by("Name what took its place, or remove the command");
    return std::move(verdict).replace_with((path.starts_with("./") ? "./" : "") +
                                           relative_path(folder, removal->successor));
  }
  return judge_path_never_seen(check, path);
}

extern const Rule stale_command{.id = "stale-command",
                                .family = "api",
                                .severity = Severity::critical,
                                .summary = "A command names a script, flag, target or option that the project lacks",
                                .run = run};

}  // namespace checkdocs::rules
