// A project that has moved to other tools leaves the old ones in its instructions.
#include <array>

#include "graph/history/history.h"
#include "graph/project/page_subject.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

struct Tool {
  std::string_view name;
  std::string_view verbs;  // that need its settings; empty if all do
  std::string_view files;  // that may hold them, in any folder. The first is the usual one
};

constexpr std::array<Tool, 9> tools{{
    {"poetry", "install run shell build", "poetry.lock poetry.toml"},
    {"pipenv", "sync run shell", "Pipfile Pipfile.lock"},
    {"rye", "sync run", "requirements-dev.lock requirements.lock"},
    {"pre-commit", "install run", ".pre-commit-config.yaml .pre-commit-config.yml"},
    {"mkdocs", "serve build gh-deploy", "mkdocs.yml mkdocs.yaml"},
    {"just", "", "justfile Justfile .justfile"},
    {"invoke", "", "tasks.py tasks"},
    {"bazel", "build test run", "WORKSPACE WORKSPACE.bazel MODULE.bazel"},
    {"meson", "setup", "meson.build"},
}};

bool is_configured(const Files& files, const Tool& tool) {
  const auto has_table = [&](const File* file) {
    return contains(file->text().view(), fmt::format("[tool.{}", tool.name));
  };
  const auto exists = [&](std::string_view name) { return !files.ending_with(name).empty() || files.is_ignored(name); };
  return std::ranges::any_of(split_words(tool.files), exists) ||
         std::ranges::any_of(files.named("pyproject.toml"), has_table);
}

}  // namespace

void check_abandoned_tool(const CommandCheck& check) {
  const auto& words = check.invocation.command->words;
  const auto tool = std::ranges::find(tools, words.front().view(), &Tool::name);
  if (tool == tools.end() || words.size() < 2 ||
      (!tool->verbs.empty() && !holds(split_words(tool->verbs), words[1].view())))
    return;
  // Any other page may tell of the reader's project.
  if (!is_contributor_page(check.page) || check.where().is_lost ||
      !check.values_of({"-f", "-c", "--config", "--config-file"}).empty() || !is_typed_at_a_prompt(check) ||
      is_configured(check.code.files(), *tool))
    return;
  const auto usual = before(tool->files, " ");
  const auto removal = check.code.view<History>().removal_of_path(usual);
  if (!removal) return;
  check.record(words.front(), words.front().view(),
               drifted("`{}` no longer has its {}", tool->name, usual)
                   .because(*removal)
                   .fixed_by("Give the command that took its place")
                   .with_severity(Severity::warning));
}

}  // namespace checkdocs::rules
