// The names under which the project installs itself and its programs.
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/versions.h"
#include "graph/history/text_removal.h"
#include "graph/project/packaging.h"
#include "graph/resolver/resolver.h"
#include "rules/api/command_check.h"

namespace checkdocs::rules {
namespace {

std::string_view family_of(std::string_view program) { return program.substr(0, program.find_first_of("-_.")); }

// With a letter or a separator amiss, or cut short inside its last word.
bool is_close(std::string_view written, std::string_view real) {
  const bool is_cut_short =
      real.starts_with(written) && (is_lower(real[written.size()]) || real[written.size()] == '.');
  return is_cut_short || is_slip_of(written, real);
}

bool is_typed(const CommandCheck& check) {
  const Block& block = check.page.document().blocks[check.invocation.command->block];
  const bool has_flag = std::ranges::any_of(check.invocation.arguments,
                                            [](const ShellWord& word) { return word.view().starts_with("--"); });
  return has_flag || (!block.is_prose() && language_of_fence(block.name) == Language::shell);
}

}  // namespace

void check_console_script(const CommandCheck& check) {
  static const Regex compound(R"([a-z][a-z0-9]*(?:[-_.][a-z0-9]+)+)");
  const ShellWord& target = *check.invocation.target;
  const auto name = target.view();
  const auto& packaging = check.code.view<Packaging>();
  if (!compound.is_all_of(name) || packaging.script(name) || !is_typed(check) ||
      !check.code.files().named(name).empty())
    return;
  for (const Package& package : packaging.packages()) {
    const auto is_kin = [&](const Declared& script) { return family_of(script.name) == family_of(name); };
    const auto kin = std::ranges::find_if(package.scripts, is_kin);
    if (kin == package.scripts.end() || find_word(kin->place.file->text().view(), name) != npos) continue;
    auto verdict = drifted("`{}` installs no program `{}`", package.name, name).with_severity(Severity::warning);
    const Regex declared(R"((?m)(?:^|["'\s]))" + Regex::escape(name) + R"(["']? *= *["']?[\w.]+:\w)");
    if (const auto removal = removal_of_text(check.code, *kin->place.file, declared);
        removal && !holds(packaging.names(), normal_name(name)))
      return check.record(target, name,
                          choose_instead(std::move(verdict).because(*removal), name, names_of(package.scripts)));
    const auto near =
        std::ranges::find_if(package.scripts, [&](const Declared& script) { return is_close(name, script.name); });
    if (near != package.scripts.end())
      return check.record(target, name,
                          std::move(verdict)
                              .because(fmt::format("it installs `{}`", near->name), near->place)
                              .fixed_by(fmt::format("Write `{}`", near->name)));
  }
}

void check_executable(const CommandCheck& check) {
  static const Regex declared(R"((?i)\badd_executable\s*\(\s*([^\s()]+))");
  const ShellWord& word = *check.invocation.target;
  const auto name = name_of(word.view());
  const Files& files = check.code.files();
  const File* build = files.find(join_path(folder_of(check.page.path()), "CMakeLists.txt"));
  if (!build || !is_identifier(name) || is_generic(name) || check.made.contains(name) ||
      contains(check.page.text().view(), fmt::format("-o {}", name)) ||
      contains(check.page.text().view(), "add_executable") || contains(build->text().view(), "OUTPUT_NAME"))
    return;
  const auto may_make_it = [&](const File* file) {
    const bool is_build = file->language() == Language::cmake || file->language() == Language::make ||
                          is_one_of(name_of(file->path()), {"BUILD", "BUILD.bazel", "meson.build"});
    return stem_of(file->path()) == name || (is_build && find_word(file->text().view(), name) != npos);
  };
  const auto targets = declared.find_all(build->text().view());
  const auto is_computed = [](const Match& target) { return contains(target[1], '$'); };
  const auto akin = std::ranges::find_if(targets, [&](const Match& target) {
    return is_slip_of(name, target[1]) || shared_parts(name, target[1]) >= 0.5;
  });
  if (akin == targets.end() || std::ranges::any_of(targets, is_computed) ||
      std::ranges::any_of(files.all(), may_make_it))
    return;
  check.record(word, word.view(),
               drifted("the build makes no program `{}`", word.view())
                   .because(fmt::format("it makes `{}`", (*akin)[1]), {build, build->text().span_of((*akin)[1])})
                   .fixed_by(fmt::format("If that is the one meant, write `{}`", (*akin)[1]))
                   .with_severity(Severity::warning));
}

// Only the extras show that the name under which we are imported was meant for our distribution, and not for a
// namesake.
void check_distribution(const CommandCheck& check, const ShellWord& word, std::string_view name,
                        std::string_view extras) {
  const auto& packaging = check.code.view<Packaging>();
  const Package* package = packaging.in_folder("");
  const auto is_named_so = [&](const Package& one) { return normal_name(one.name) == normal_name(name); };
  if (!package || package->name.empty() || !is_identifier(name) ||
      std::ranges::any_of(packaging.packages(), is_named_so) ||
      !find_declared(package->extras, normal_name(before(extras, ","))) ||
      !check.code.view<Resolver>().import(name).found())
    return;
  check.record(word, word.view(),
               drifted("`{}` does not install this project", word.view())
                   .because(fmt::format("its distribution is named `{}`", package->name), package->place)
                   .replace_with(fmt::format("{}[{}]", package->name, extras))
                   .with_severity(Severity::warning));
}

}  // namespace checkdocs::rules
