// The targets of make, and the options and presets of CMake.
#include "base/glob.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "code/build_files.h"
#include "code/versions.h"
#include "graph/history/history.h"
#include "graph/history/text_removal.h"
#include "graph/names/lookalikes.h"
#include "graph/project/cmake.h"
#include "graph/project/page_subject.h"
#include "graph/word_index.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

Makefile makefile_of(const File& file) { return read_makefile(file.text().view()); }

bool is_sphinx_builder(std::string_view target) {
  static const Regex builder(
      R"(.*(html|latex|pdf|epub|help|check|spell|info|xml).*|man|(get)?text|doctest|clean|coverage|changes|json|pickle|markdown|dummy)");
  return builder.is_all_of(target);
}

// Sphinx's Makefile takes any target, and hands it to a program that knows only its builders.
bool is_only_for_sphinx(const File& file, std::string_view target) {
  const auto text = file.text().view();
  return contains(text, "-M $@") && find_word(text, target) == npos && !is_sphinx_builder(target);
}

// Verified, unknown, or nothing if neither the file nor what it includes can make the target.
std::optional<Verdict> find_target(const Files& files, const File& file, std::string_view target,
                                   bool is_included = false) {
  static const Regex variable(R"(\$[({].*[)}])");
  const Makefile& makefile = file.facts(makefile_of);
  if (const auto found = std::ranges::find(makefile.targets, target); found != makefile.targets.end()) {
    return verified({&file, file.text().span_of(*found)});
  }
  const auto text = file.text().view();
  const bool lists_names = find_word(text, target) != npos || contains(text, "$(shell") ||
                           contains(text, "$(wildcard") || contains(text, "subst ") || contains(text, "$(add");
  for (const auto pattern : makefile.targets) {
    const bool may_match =
        contains(pattern, '$')
            ? lists_names && glob_matches(replace_all(variable.replace_all(pattern, "*"), "%", "*"), target)
            : glob_matches(replace_all(pattern, "%", "*"), target);
    if (may_match || pattern == ".DEFAULT") return unknown("a pattern may make it");
  }
  if (makefile.makes_rules || file.is_unreadable()) return unknown("the Makefile computes its rules");
  for (const auto name : makefile.includes) {
    const auto path = resolve_path(folder_of(file.path()), name);
    const File* included = path && !is_included ? files.find(*path) : nullptr;
    if (!included) return unknown("an included file may have it");
    if (auto verdict = find_target(files, *included, target, true)) return verdict;
  }
  return std::nullopt;
}

// The reader may stand in another folder, or use a Makefile that a tool wrote.
bool may_be_made_elsewhere(const CommandCheck& check, std::string_view target) {
  const Files& files = check.code.files();
  for (const File* file : files.all()) {
    if (file->language() == Language::make) {
      const auto& targets = file->facts(makefile_of).targets;
      if (holds(targets, target) || (is_sphinx_builder(target) && holds(targets, "%"))) return true;
    } else if (file->language() == Language::cmake) {
      if (is_one_of(target, {"all", "install", "test", "clean", "package"}) || contains(file->text().view(), target))
        return true;
    }
  }
  return check.where().has_configured;
}

bool had_or_nearly_has(const CommandCheck& check, const File& makefile, std::string_view target) {
  const auto is_near = [&](std::string_view real) { return is_slip_of(target, real); };
  return std::ranges::any_of(makefile.facts(makefile_of).targets, is_near) ||
         removal_of_text(check.code, makefile, Regex("(?m)^" + Regex::escape(target) + " *:"));
}

Verdict judge_target(const CommandCheck& check, const std::vector<std::string>& folders, std::string_view target) {
  const Files& files = check.code.files();
  const File* searched = nullptr;
  for (const auto& folder : folders) {
    for (const char* name : {"GNUmakefile", "Makefile", "makefile"}) {
      const File* file = files.find(join_path(folder, name));
      if (!file || is_only_for_sphinx(*file, target)) continue;
      if (auto verdict = find_target(files, *file, target)) return std::move(*verdict);
      if (!searched) searched = file;
    }
    // Built-in rules make a program of a source file.
    for (const char* suffix : {"", ".c", ".cc", ".cpp"}) {
      if (searched && files.exists(join_path(folder, std::string(target) + suffix))) return unknown("it is a file");
    }
  }
  // Where the reader stands is less in doubt on a page for contributors, whose clone of a fork looks foreign.
  const bool is_home = check.is_surely_home() || (is_contributor_page(check.page) && !check.where().is_lost &&
                                                  searched && had_or_nearly_has(check, *searched, target));
  if (!is_home || may_be_made_elsewhere(check, target)) return unknown("it may be another Makefile's");
  if (searched) {
    std::vector<std::string> targets;
    for (const auto name : searched->facts(makefile_of).targets) {
      if (is_letter(name.front()) && !holds(targets, name)) targets.emplace_back(name);
    }
    auto verdict =
        drifted("make has no target `{}`", target).because(searched->path() + " has no rule for it", {searched, {}});
    return unless_readers_task(check, trace_choice(check, std::move(verdict), target, targets, searched));
  }
  if (files.find("CMakeLists.txt") || files.find("configure.ac")) return unknown("its Makefile is generated");
  for (const auto& folder : folders) {
    if (const auto removal = check.code.view<History>().removal_of_path(join_path(folder, "Makefile"))) {
      return drifted("make has no target `{}`: the Makefile is gone", target)
          .because(*removal)
          .fixed_by("Give the command that took its place");
    }
  }
  return unknown("the repository has no Makefile there");
}

bool has_project_prefix(const Codebase& code, std::string_view option) {
  // Many projects abbreviate their names, but then most of their options start alike.
  constexpr size_t fewest = 4;
  const auto prefix = before(option, "_");
  const auto& options = code.view<CMakeFacts>().options();
  const auto alike = static_cast<size_t>(
      std::ranges::count(options, prefix, [](const Declared& other) { return before(other.name, "_"); }));
  const bool is_usual = alike >= fewest && alike * 2 > options.size() && prefix != option &&
                        !is_one_of(prefix, {"BUILD", "ENABLE", "USE", "WITH", "CMAKE", "DISABLE"});
  if (is_usual) return !is_one_of(after_last(option, "_"), {"DIR", "ROOT"});
  return std::ranges::any_of(code.view<Packaging>().names(), [&](const std::string& name) {
    return normal_name(option).starts_with(name + "-") && !is_one_of(after_last(option, "_"), {"DIR", "ROOT"});
  });
}

// CMake only warns of a variable that nothing reads. None of these is a letter from another of its own.
std::optional<Verdict> judge_standard_option(std::string_view name) {
  static const auto standard = split_words(
      "BUILD_SHARED_LIBS BUILD_TESTING CMAKE_BUILD_TYPE CMAKE_INSTALL_PREFIX CMAKE_PREFIX_PATH CMAKE_MODULE_PATH "
      "CMAKE_TOOLCHAIN_FILE CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD CMAKE_CUDA_COMPILER "
      "CMAKE_CUDA_ARCHITECTURES CMAKE_OSX_ARCHITECTURES CMAKE_EXPORT_COMPILE_COMMANDS CMAKE_VERBOSE_MAKEFILE "
      "CMAKE_POSITION_INDEPENDENT_CODE");
  const auto meant = std::ranges::find_if(standard, [&](auto real) { return edit_distance(name, real, 1) == 1; });
  if (meant == standard.end()) return std::nullopt;
  return drifted("the build has no option `{}`", name)
      .because(fmt::format("CMake's variable is `{}`", *meant))
      .replace_with(std::string(*meant));
}

// With its `D` doubled, or without the project's prefix.
std::optional<Verdict> judge_misquoted_option(const CommandCheck& check, std::string_view name) {
  const auto& cmake = check.code.view<CMakeFacts>();
  const auto misquoted = [&](std::string_view meant, Place place) {
    return drifted("the build has no option `{}`", name)
        .because(fmt::format("the option is `{}`", meant), place)
        .replace_with(std::string(meant));
  };
  const Declared* undoubled = name.starts_with('D') ? find_declared(cmake.options(), name.substr(1)) : nullptr;
  if (undoubled || name.starts_with("DCMAKE_"))
    return misquoted(name.substr(1), undoubled ? undoubled->place : Place());
  const auto is_read = [&](const File* file) {
    return file->language() == Language::cmake || file->language() == Language::cpp;
  };
  if (!check.where().is_home ||
      (check.where().may_be_abroad && !check.invocation.command->words.back().view().starts_with("..")) ||
      is_cmakes_own(name) || name.starts_with("BUILD_") || cmake.composes(name) ||
      std::ranges::any_of(check.code.view<WordIndex>().files_with(name), is_read))
    return std::nullopt;
  const auto prefixed =
      std::ranges::find(cmake.options(), name, [](const Declared& option) { return after(option.name, "_"); });
  if (prefixed == cmake.options().end()) return std::nullopt;
  return misquoted(prefixed->name, prefixed->place).with_severity(Severity::warning);
}

// A function that declares options is given only the end of each name.
bool may_come_from_a_helper(const Codebase& code, std::string_view name) {
  static const Regex computed(R"((?i)\boption\s*\(\s*\w*\$\{|\bset\s*\(\s*\w*\$\{[^)]*\bCACHE\b)");
  const auto& words = code.view<WordIndex>();
  const auto is_cmake = [](const File* file) { return file->language() == Language::cmake; };
  return std::ranges::any_of(words.files_with(after_last(name, "_")), is_cmake) &&
         std::ranges::any_of(code.files().all(),
                             [&](const File* file) { return is_cmake(file) && computed.is_in(file->text().view()); });
}

// A build may read a variable, and the code a macro, that nothing declares.
std::optional<Verdict> judge_typing_error(const Codebase& code, std::string_view name) {
  constexpr size_t shortest = 10;
  const auto& words = code.view<WordIndex>();
  if (name.size() < shortest || words.uses(name) != 0 || !words.is_complete()) return std::nullopt;
  for (const Word* real : code.view<Lookalikes>().of(name)) {
    if (!is_typo_of(name, real->text)) continue;
    return drifted("the build has no option `{}`", name)
        .because(fmt::format("the code has `{}`", real->text), words.place_of(real->text))
        .replace_with(std::string(real->text))
        .with_severity(Severity::warning);
  }
  return std::nullopt;
}

// Whether the command sets an option that is ours alone, and so configures this project.
bool sets_our_option(const CommandCheck& check) {
  return std::ranges::any_of(check.invocation.arguments, [&](const ShellWord& word) {
    const auto name = before(before(after(word.view(), "-D"), "="), ":");
    return !name.empty() && !is_cmakes_own(name) && find_declared(check.code.view<CMakeFacts>().options(), name);
  });
}

Verdict judge_option(const CommandCheck& check, std::string_view name) {
  const auto& cmake = check.code.view<CMakeFacts>();
  if (const Declared* option = find_declared(cmake.options(), name)) return verified(option->place);
  if (auto verdict = judge_misquoted_option(check, name)) return std::move(*verdict);
  const auto& words = check.code.view<WordIndex>();
  if (auto slip = words.is_alive(name) || cmake.composes(name) ? std::nullopt : judge_standard_option(name))
    return std::move(*slip);
  if (auto slip = cmake.composes(name) ? std::nullopt : judge_typing_error(check.code, name)) return std::move(*slip);
  if (cmake.options().empty() || name.starts_with("CMAKE_") || cmake.composes(name) || !words.is_complete())
    return unknown("it may be CMake's, or composed");
  // A workflow or script that still passes the option does not make it work.
  for (const File* file : words.files_with(name)) {
    if (file->language() != Language::yaml && file->language() != Language::shell) return unknown("the code uses it");
  }

  Verdict verdict = drifted("the build has no option `{}`", name);
  constexpr size_t shortest_distinctive = 10;
  const auto is_near = [&](const Declared& option) {
    return name.size() >= shortest_distinctive && edit_distance(name, option.name, 1) <= 1;
  };
  if (const auto near = std::ranges::find_if(cmake.options(), is_near);
      near != cmake.options().end() && !is_one_of(name, {"BUILD_TESTS", "BUILD_SHARED_LIBS"})) {
    return std::move(verdict)
        .because(fmt::format("the option is `{}`", near->name), near->place)
        .replace_with(near->name);
  }
  const bool is_ours = has_project_prefix(check.code, name);
  const auto removal = is_ours || check.is_surely_home() || sets_our_option(check)
                           ? check.code.view<History>().removal_of_name(name)
                           : std::nullopt;
  if (removal && language_of_path(removal->path) == Language::cmake && !is_cmakes_own(name) &&
      (is_ours || name == upper(name))) {
    verdict.because(*removal);
    if (!removal->successor.empty()) return std::move(verdict).replace_with(removal->successor);
  } else if (is_ours && !is_generic(after(name, "_")) && !may_come_from_a_helper(check.code, name)) {
    verdict.because("no CMake file declares or reads it", cmake.options().front().place)
        .with_severity(Severity::warning);
  } else {
    return unknown("it may be a dependency's");
  }
  return choose_instead(std::move(verdict), name, names_of(cmake.options()));
}

Verdict judge_preset(const CommandCheck& check, std::string_view name) {
  const auto path = check.where().find(check.code.files(), "CMakePresets.json");
  const File* file = path ? check.code.files().find(*path) : nullptr;
  if (!file || !check.is_surely_home() || contains(name, "preset") || name.starts_with("conan-"))
    return unknown("it may be the reader's preset");
  const auto text = file->text().view();
  if (const size_t at = text.find(fmt::format("\"{}\"", name)); at != npos)
    return verified({file, {at, at + name.size()}});
  if (contains(text, "\"include\"") || contains(check.page.text().view(), "CMakeUserPresets"))
    return unknown("another file may have it");
  auto verdict = drifted("CMake has no preset `{}`", name).because(*path + " does not name it", {file, {}});
  return unless_readers_task(check, trace_choice(check, std::move(verdict), name, {}, file));
}

// `-NAME=ON` has lost its D.
void check_bare_options(const CommandCheck& check) {
  static const Regex bare(R"(^\[?(-([A-Z]\w+))[=:])");
  for (const auto& word : check.invocation.arguments) {
    const Match match = bare.find(word.view());
    const Declared* option = match ? find_declared(check.code.view<CMakeFacts>().options(), match[2]) : nullptr;
    if (!option) continue;
    check.record(word, match[1],
                 drifted("`{}` does not set the option `{}`", match[1], option->name)
                     .because("an option is set with `-D` before its name", option->place)
                     .replace_with("-D" + option->name));
  }
}

}  // namespace

void check_make(const CommandCheck& check) {
  static const Regex plain(R"([a-z][a-z0-9_-]*)");
  if (!check.values_of({"-f", "--file"}).empty()) return;
  std::vector<std::string> folders = check.where().folders;
  std::vector<const ShellWord*> targets;
  std::string_view previous;
  for (const auto& word : check.invocation.arguments) {
    if (std::exchange(previous, word.view()) == "-C") {
      const auto folder = check.where().find(check.code.files(), word.view());
      if (!folder) return;
      folders = {*folder};
    } else if (word.view().starts_with("-C") && word.view().size() > 2) {
      return;
    } else if (plain.is_all_of(word.view()) && word.view() != "target") {
      targets.push_back(&word);
    }
  }
  std::vector<Verdict> verdicts;
  verdicts.reserve(targets.size());
  for (const ShellWord* target : targets) verdicts.push_back(judge_target(check, folders, target->view()));
  // Several words of which none is a target are a sentence: "make sure that it runs".
  if (targets.size() > 1 && std::ranges::count(verdicts, Verdict::Outcome::verified, &Verdict::outcome) == 0) return;
  for (size_t index = 0; index < targets.size(); ++index)
    check.record(*targets[index], targets[index]->view(), std::move(verdicts[index]));
}

void check_cmake(const CommandCheck& check) {
  static const Regex definition(R"((?:^|[ ="])-D([A-Za-z_]\w*)(?::[A-Z]+)?=)");
  const Command& command = *check.invocation.command;
  const bool is_cmake = is_one_of(check.invocation.tool(), {"cmake", "ccmake", "ctest"});
  // An option that stands alone in a code span is no command, so following it fails less surely.
  const bool is_fragment =
      command.words.front().view().starts_with("-D") && check.page.document().blocks[command.block].is_prose();
  const auto judge = [&](const ShellWord& word, std::string_view name) {
    Verdict verdict = judge_option(check, name);
    if (is_fragment) verdict.severity = Severity::warning;
    check.record(word, name, std::move(verdict));
  };
  for (const auto* words : {&command.settings, &command.words}) {
    for (const auto& word : *words) {
      if (!is_cmake && !is_fragment && !contains(before(word.view(), "="), "CMAKE_ARGS")) continue;
      for (const auto& match : definition.find_all(word.view())) judge(word, match[1]);
    }
  }
  if (is_one_of(before(check.invocation.tool(), "-"), {"g++", "gcc", "clang", "clang++", "c++", "cc", "nvcc"})) {
    for (const auto& word : check.invocation.arguments) {
      const auto name = word.view().starts_with("-D") ? before(word.view().substr(2), "=") : "";
      if (auto slip = judge_typing_error(check.code, name)) check.record(word, name, std::move(*slip));
    }
  }
  if (!is_cmake) return;
  check_bare_options(check);
  for (const auto& [word, setting] : check.values_of({"-D"})) {
    if (const auto name = before(before(setting, "="), ":"); is_identifier(name)) judge(*word, name);
  }
  for (const auto& [word, name] : check.values_of({"--preset"})) check.record(*word, name, judge_preset(check, name));
}

}  // namespace checkdocs::rules
