// The scripts of task runners. Most of them also run programs, or take tasks from plugins, so only history can show
// that a name meant a task of ours.
#include <array>

#include "base/regex.h"
#include "graph/history/text_removal.h"
#include "graph/project/page_subject.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

struct Runner {
  std::string_view tool;
  std::string_view verb;   // that stands before the task
  std::string_view files;  // that may declare it
};

constexpr std::array<Runner, 12> runners{{
    {"hatch", "run", "hatch.toml pyproject.toml"},
    {"pdm", "run", "pyproject.toml"},
    {"rye", "run", "pyproject.toml"},
    {"pixi", "run", "pixi.toml pyproject.toml"},
    {"poe", "", "pyproject.toml poe_tasks.toml"},
    {"just", "", "justfile Justfile .justfile"},
    {"invoke", "", "tasks.py"},
    {"inv", "", "tasks.py"},
    {"task", "", "Taskfile.yml Taskfile.yaml"},
    {"npm", "run", "package.json"},
    {"pnpm", "run", "package.json"},
    {"yarn", "run", "package.json"},
}};

std::string either_separator(std::string_view name) { return replace_all(replace_all(name, "_", "-"), "-", "[-_]"); }

std::vector<const File*> files_of(const CommandCheck& check, const Runner& runner) {
  std::vector<const File*> found;
  for (const auto name : split_words(runner.files)) {
    for (const auto& folder : check.where().folders) {
      const File* file =
          check.code.files().find(folder.empty() ? std::string(name) : fmt::format("{}/{}", folder, name));
      if (file && (name != "pyproject.toml" || contains(file->text().view(), fmt::format("tool.{}", runner.tool))))
        found.push_back(file);
    }
  }
  return found;
}

// A task is known while a file matches `mentioned`, and was ours if one used to match `declared`.
Verdict judge_task(const CommandCheck& check, const Runner& runner, std::string_view task, const Regex& mentioned,
                   const Regex& declared) {
  const auto files = files_of(check, runner);
  for (const File* file : files) {
    if (const Match match = mentioned.find(file->text().view()))
      return verified({file, file->text().span_of(match[0])});
  }
  for (const File* file : files) {
    const auto removal = removal_of_text(check.code, *file, declared);
    if (!removal) continue;
    return drifted("{} no longer has the task `{}`", runner.tool, task)
        .because(*removal)
        .fixed_by("Name the task that took its place, or remove the command")
        .with_severity(Severity::warning);
  }
  return unknown("it may be a program, or the reader's task");
}

Verdict judge_script(const CommandCheck& check, const Runner& runner, std::string_view task, std::string_view script) {
  const std::string name = either_separator(script);
  return judge_task(check, runner, task, Regex(R"((?:^|[^\w-]))" + name + R"((?:$|[^\w-]))"),
                    Regex(fmt::format(R"((?m)^\s*(?:def |["@])?{0}"?(?: [^\n:=]*)?[:=(]|\.{0}\]$)", name)));
}

// `test.py3.12-full` is a row of the matrix of `test`.
Verdict judge_hatch_environment(const CommandCheck& check, std::string_view task, std::string_view environment) {
  const auto base = before(environment, ".");
  if (base == "default" || base.starts_with("hatch-")) return unknown("hatch supplies it");
  const Regex table(R"(\benvs\."?)" + either_separator(base) + R"([\].\"])");
  Verdict verdict = judge_task(check, runners.front(), task, table, table);
  for (const auto factor : split(after(environment, "."), "-")) {
    if (factor.empty() || verdict.outcome != Verdict::Outcome::verified) break;
    const Regex value(R"(["'](?:py)?)" + Regex::escape(without_prefix(factor, "py")) + R"(["'-])");
    verdict = judge_task(check, runners.front(), task, value, value);
  }
  return verdict;
}

void check_hatch_options(const CommandCheck& check) {
  static const Regex plain(R"([a-z][\w.-]*)");
  for (const auto& [word, environment] : check.values_of({"-e", "--env"})) {
    if (plain.is_all_of(environment))
      check.record(*word, environment, judge_hatch_environment(check, environment, environment));
  }
}

}  // namespace

void check_tasks(const CommandCheck& check) {
  static const Regex plain(R"(([a-z][\w.-]*:)?[a-z][\w:-]*)");
  const auto& words = check.invocation.command->words;
  const auto runner = std::ranges::find(runners, words.front().view(), &Runner::tool);
  if (runner == runners.end() || check.where().is_lost || check.where().may_be_abroad) return;
  if (!is_contributor_page(check.page) && !is_beside_code(check.page)) return;
  if (check.invocation.tool() == "hatch") check_hatch_options(check);
  const size_t at = runner->verb.empty() ? 1 : 2;
  if (at >= words.size() || (at == 2 && words[1].view() != runner->verb) || !plain.is_all_of(words[at].view())) return;

  const auto task = words[at].view();
  const bool has_environment = runner->tool == "hatch" && contains(task, ':');
  Verdict verdict = has_environment ? judge_hatch_environment(check, task, before(task, ":")) : verified();
  if (verdict.outcome == Verdict::Outcome::verified)
    verdict = judge_script(check, *runner, task, has_environment ? after(task, ":") : task);
  check.record(words[at], task, std::move(verdict));
}

}  // namespace checkdocs::rules
