// Extras and requirements files for installers, and the environments of tox and nox.
#include <array>
#include "base/data.h"
#include "base/path.h"
#include "base/regex.h"
#include "code/build_files.h"
#include "code/versions.h"
#include "graph/project/packaging.h"
#include "prose/mentions.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

using Packages = std::vector<const Package*>;

// By its name, or by its folder.
Packages packages_meant(const CommandCheck& check, std::string_view target) {
  const auto& packaging = check.code.view<Packaging>();
  Packages meant;
  if (!target.starts_with('.') && !contains(target, '/')) {
    for (const auto& package : packaging.packages()) {
      // An inner package with no extras at all may only stand in for one that is published from elsewhere.
      const bool is_whole = package.folder.empty() || !package.extras.empty();
      if (is_whole && !target.empty() && normal_name(package.name) == normal_name(target)) meant.push_back(&package);
    }
  } else if (check.is_surely_home()) {
    for (const auto& folder : check.where().folders) {
      const auto path = resolve_path(folder, target);
      if (const Package* package = path ? packaging.in_folder(*path) : nullptr) meant.push_back(package);
    }
  }
  return meant;
}

void check_sets(const CommandCheck& check, const ShellWord& word, std::string_view names, const Packages& packages,
                bool are_extras) {
  static const Regex name_pattern(R"([^\s,]+)");
  if (packages.empty() || names.empty()) return;
  const bool is_by_name = is_letter(word.view().front()) && contains(word.view(), '[');
  const auto sets = are_extras ? &Package::extras : &Package::groups;
  const auto judge = [&](std::string_view name) -> Verdict {
    for (const Package* package : packages) {
      if (const Declared* set = find_declared(package->*sets, normal_name(name))) return verified(set->place);
      if (package->extras_are_computed || package->name.empty()) return unknown("the package computes them");
    }
    if (is_generic(name) || name == "main" || !is_lower(name.front())) return unknown("it is a placeholder");
    const Package& package = *packages.front();
    if (find_declared(package.requirements, normal_name(name))) return unknown("the package always installs it");
    const auto known = names_of(package.*sets);
    auto verdict = drifted("`{}` has no {} `{}`", package.name, are_extras ? "extra" : "dependency group", name)
                       .because(known.empty() ? "it declares none" : "it declares " + join(known, ", "),
                                known.empty() ? package.place : (package.*sets).front().place);
    verdict = trace_choice(check, std::move(verdict), name, known, package.place.file);
    // Named by its folder, the package may be the reader's.
    return is_by_name ? verdict : unless_readers_task(check, std::move(verdict));
  };
  for (const auto& match : name_pattern.find_all(names)) check.record(word, match[0], judge(match[0]));
}

// The text in which a tox configuration names its environments and their factors.
std::string tox_names(const File& file) {
  std::string names;
  if (file.language() == Language::toml) {
    const Data& tox = name_of(file.path()) == "tox.toml" ? file.data().root : file.data().root["tool"]["tox"];
    for (const auto& environment : tox["env"].items) names += environment.key + " ";
    for (const char* key : {"env_list", "envlist", "legacy_tox_ini"}) names += file.text().slice(tox[key].span);
    for (const auto& environment : tox["env_list"].items) names += " " + environment.text;
    return names;
  }
  static const Regex condition(R"((?m)^\s*([\w.,!{}-]+):\s)");
  for (const auto& [section, key, value] : read_ini(file.text().view())) {
    if (!section.starts_with("tox") && !section.starts_with("testenv")) continue;
    names += fmt::format("{} {} ", after(section, ":"), is_one_of(key, {"envlist", "env_list"}) ? value : "");
    for (const auto& match : condition.find_all(value)) names += fmt::format("{} ", match[1]);
  }
  return names;
}

const Regex& interpreter() {
  static const Regex environment(R"(py\d+(-[\w-]+)?)");
  return environment;
}

Verdict judge_environment(const CommandCheck& check, std::string_view environment) {
  static const Regex built_in(R"((py|pypy|cpython|graalpy)?[\d.]*t?|ALL|\.pkg|.*env.*|.*session.*|.*[A-Z].*)");
  if (is_made_up(environment)) return unknown("it is a placeholder");
  const bool is_tox = check.invocation.tool() == "tox";
  Place searched;
  for (const char* name : {"tox.ini", "tox.toml", "pyproject.toml", "setup.cfg", "noxfile.py"}) {
    const auto path =
        is_tox == (suffix_of(name) != ".py") ? check.where().find(check.code.files(), name) : std::nullopt;
    const File* file = path ? check.code.files().find(*path) : nullptr;
    const std::string names = !file ? "" : is_tox ? tox_names(*file) : std::string(file->text().view());
    if (trim(names).empty()) continue;
    searched = {file, {}};
    // `django{4,5}` names `django5`.
    const auto is_known = [&](std::string_view factor) {
      // nox has no session for an interpreter, unless the file makes names.
      if (!is_tox && interpreter().is_all_of(environment) && !contains(names, "name=") && !contains(names, "tags="))
        return find_word(names, factor) != npos;
      return built_in.is_all_of(factor) || find_word(names, factor) != npos ||
             contains(names, std::string(trim_right(factor, "0123456789.")) + "{");
    };
    if (std::ranges::all_of(split(environment, "-"), is_known)) return verified(searched);
  }
  if (!searched || !check.is_surely_home()) return unknown("it may be another project's");
  auto verdict = drifted("{} has no {} `{}`", check.invocation.tool(), is_tox ? "environment" : "session", environment)
                     .because(searched.file->path() + " does not name it", searched);
  return unless_readers_task(check, trace_choice(check, std::move(verdict), environment, {}, searched.file));
}

void check_bare_environment(const CommandCheck& check) {
  const auto arguments = check.invocation.arguments;
  if (arguments.size() != 1 || !interpreter().is_all_of(arguments.front().view())) return;
  const auto name = arguments.front().view();
  check.record(arguments.front(), name,
               drifted("tox does not take `{}` for an environment", name)
                   .because("an environment needs `-e` before it")
                   .replace_with(fmt::format("-e {}", name))
                   .with_severity(Severity::warning));
}

// A list of requirements is taken for the name of a package, unless an option stands before it.
void check_bare_lists(const CommandCheck& check) {
  std::string_view previous = "-";
  for (const auto& word : check.invocation.arguments) {
    const bool is_bare = !std::exchange(previous, word.view()).starts_with('-');
    const auto path = word.view();
    if (!is_bare || !word.is_literal || path.starts_with('-') || !path.ends_with(".txt") ||
        !contains(path, "requirements") || !check.invocation.tool().starts_with("pip"))
      continue;
    check.record(word, path,
                 drifted("pip takes `{}` for the name of a package", path)
                     .because("a list of requirements needs `-r` before it")
                     .replace_with(fmt::format("-r {}", path)));
  }
}

// A folder can be installed only while it has a project's settings.
void check_folders(const CommandCheck& check) {
  const Files& files = check.code.files();
  std::string_view previous;
  for (const auto& word : check.invocation.arguments) {
    const bool is_editable = is_one_of(std::exchange(previous, word.view()), {"-e", "--editable"});
    const auto path = before(word.view(), "[");
    if (!word.is_literal || (!is_editable && !path.starts_with("./")) || trim(path, "./").empty()) continue;
    const auto folder = check.where().find(files, path);
    if (!folder || !files.is_folder(*folder) || !check.is_surely_home()) continue;
    const std::array settings{join_path(*folder, "pyproject.toml"), join_path(*folder, "setup.py")};
    if (std::ranges::any_of(settings,
                            [&](const std::string& one) { return files.exists(one) || files.is_ignored(one); }))
      continue;
    for (const auto& one : settings) {
      const auto removal = check.code.view<History>().removal_of_path(one);
      if (!removal) continue;
      check.record(word, path,
                   drifted("`{}` is no longer a project that pip can install", path)
                       .because(*removal)
                       .fixed_by("Name the folder that has its pyproject.toml now")
                       .with_severity(Severity::warning));
      break;
    }
  }
}

// The project has left the tool, if no file configures it any more.
std::optional<Verdict> judge_tool(const CommandCheck& check) {
  const Files& files = check.code.files();
  const auto tool = check.invocation.tool();
  const auto* name = tool == "tox" ? "tox.ini" : "noxfile.py";
  const auto configures = [&](const char* other) {
    const File* file = files.find(other);
    return tool == "tox" && file && !trim(tox_names(*file)).empty();
  };
  if (!check.is_surely_home() || check.where().find(files, name) ||
      std::ranges::any_of(std::array{"tox.toml", "pyproject.toml", "setup.cfg"}, configures)) {
    return std::nullopt;
  }
  const auto removal = check.code.view<History>().removal_of_path(name);
  if (!removal) return std::nullopt;
  return drifted("`{}` no longer has its {}", tool, name)
      .because(*removal)
      .fixed_by("Give the command that took its place");
}

}  // namespace

void check_installer(const CommandCheck& check) {
  static const Regex with_extras(R"(([\w./-]+)\[([\w, .-]+)\])");
  const auto arguments = check.invocation.arguments;
  if (arguments.empty() || !is_one_of(arguments.front().view(), {"install", "add", "sync", "run", "tool"})) return;
  check_bare_lists(check);
  if (arguments.front().view() == "install") check_folders(check);
  for (const auto& word : arguments) {
    const auto match = with_extras.match(word.view());
    if (!match) continue;
    check_sets(check, word, match[2], packages_meant(check, match[1]), true);
    check_distribution(check, word, match[1], match[2]);
  }
  for (const auto& [word, path] : check.values_of({"-r", "--requirement"}))
    check.record(*word, path, judge_input(check, path));
  if (!is_one_of(arguments.front().view(), {"install", "sync"}) ||
      !check.values_of({"--package", "--project", "--directory"}).empty())
    return;
  const Packages here = packages_meant(check, ".");
  for (const auto& [word, names] : check.values_of({"--extra", "--extras", "-E"}))
    check_sets(check, *word, names, here, true);
  for (const auto& [word, names] : check.values_of({"--group", "--with"})) {
    if (!contains(names, ':')) check_sets(check, *word, names, here, false);
  }
}

void check_conda(const CommandCheck& check) {
  for (const auto& [word, path] : check.values_of({"-f", "--file"}))
    check.record(*word, path, judge_input(check, path));
}

void check_environments(const CommandCheck& check) {
  if (!check.values_of({"-c", "--conf", "-f", "--noxfile"}).empty()) return;
  const bool is_tox = check.invocation.tool() == "tox";
  const auto lists = is_tox ? check.values_of({"-e"}) : check.values_of({"-s", "-e", "--session", "--sessions"});
  if (auto gone = judge_tool(check)) {
    const ShellWord& tool = *check.invocation.target;
    if (lists.empty()) return check.record(tool, tool.view(), std::move(*gone));
    gone->message = fmt::format("`{}` cannot be run, as {}", lists.front().second, gone->message);
    return check.record(*lists.front().first, lists.front().second, std::move(*gone));
  }
  if (is_tox) check_bare_environment(check);
  for (const auto& [word, list] : lists) {
    for (const auto environment : split(before(list, "("), ","))
      check.record(*word, environment, judge_environment(check, environment));
  }
}

}  // namespace checkdocs::rules
