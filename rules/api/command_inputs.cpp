// The scripts and other files that a command reads.
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "graph/project/page_subject.h"
#include "prose/mentions.h"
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

// Whether a folder that has the file is named in `words`, or by its path anywhere on the page. That may tell the reader
// to stand there.
bool may_be_run_elsewhere(const CommandCheck& check, std::string_view path, std::string_view words) {
  const auto page = check.page.text().view();
  const auto tail = without_prefix(path, "./");
  return std::ranges::any_of(check.code.files().ending_with(tail), [&](std::string_view whole) {
    const auto home = trim_right(without_suffix(whole, tail), "/");
    if (home.empty() || !is_within(home, folder_of(check.page.path()))) return false;
    return find_word(words, name_of(home)) != npos || contains(page, fmt::format("{}/`", name_of(home))) ||
           (contains(home, '/') && contains(page, fmt::format("{}`", home)));
  });
}

// From the heading above a command to the block that holds it.
std::string_view words_before(const CommandCheck& check) {
  const Document& document = check.page.document();
  const Block& block = document.blocks[check.invocation.command->block];
  const Block* heading = document.at(block.section);
  return check.page.text().slice({std::min(heading ? heading->span.end : 0, block.span.begin), block.span.begin});
}

// Whether a sentence or a command that names a file has the reader make or fetch it.
bool is_told_to_make(const File& page, std::string_view name) {
  static const Regex making(
      R"((?i)\b(sav|creat|writ|download|cop[yi]|generat|renam|replac|your|own\b|named|called|suppos)|://)");
  return std::ranges::any_of(page.document().blocks, [&](const Block& block) {
    const bool is_caption = contains(block.argument.view(), name);
    return is_caption || (block.is_prose() && contains(block.text.view(), name) && making.is_in(block.text.view()));
  });
}

// A page that stands among scripts tells how to run those, and a name that none has was meant for one that is like it.
const File* script_meant(const CommandCheck& check, std::string_view path) {
  const Files& files = check.code.files();
  const auto name = name_of(path);
  const auto home = folder_of(check.page.path());
  const bool is_lone = without_prefix(path, "./") == name;
  if (path != check.invocation.target->view() || !is_one_of(suffix_of(name), {".py", ".sh"}) ||
      !is_beside_code(check.page) || (is_lone && home.empty()) || !files.named(name).empty() ||
      is_common_file_name(name) || is_generic(stem_of(name)) || is_told_to_make(check.page, name))
    return nullptr;
  const auto folder = is_lone ? std::string(home) : check.where().find(files, folder_of(path));
  const File* best = nullptr;
  double most = 0;
  for (const File* file : folder ? files.under(*folder) : std::span<const File* const>()) {
    if (folder_of(file->path()) != *folder || suffix_of(file->path()) != suffix_of(name)) continue;
    const double likeness =
        is_slip_of(stem_of(name), stem_of(file->path())) ? 1 : shared_parts(stem_of(name), stem_of(file->path()));
    if (likeness > most) best = file;
    most = std::max(most, likeness);
  }
  return best;
}

// An interpreter does not add a script's suffix.
std::string script_with_suffix(const CommandCheck& check, std::string_view path) {
  const auto program = check.invocation.command->words.front().view();
  if (path != check.invocation.target->view() || !suffix_of(path).empty() || !program.starts_with("python") ||
      name_parts(name_of(path)).size() < 2 || !check.code.files().ending_with(name_of(path)).empty())
    return {};
  const auto scripts = check.code.files().ending_with(fmt::format("{}.py", without_prefix(path, "./")));
  return scripts.size() == 1 ? std::string(scripts.front()) : "";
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
  if (meant.empty()) meant = script_with_suffix(check, path);
  if (const File* script = meant.empty() ? script_meant(check, path) : nullptr) meant = script->path();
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

}  // namespace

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
    // One who stands in the folder to which it went can still run it.
    if (removal->successor.ends_with(fmt::format("/{}", without_prefix(path, "./"))))
      verdict.severity = Severity::warning;
    if (removal->successor.empty())
      return std::move(verdict).fixed_by("Name what took its place, or remove the command");
    return std::move(verdict).replace_with((path.starts_with("./") ? "./" : "") +
                                           relative_path(folder, removal->successor));
  }
  return judge_path_never_seen(check, path);
}

}  // namespace checkdocs::rules
