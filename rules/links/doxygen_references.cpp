#include "rules/links/doxygen_references.h"

#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/site/doxygen.h"
#include "graph/word_index.h"

namespace checkdocs::rules {
namespace {

bool is_doxygen_text(const File& file) {
  return file.role() != Role::vendored && is_one_of(suffix_of(file.path()), {".dox", ".doxygen", ".doc"});
}

bool is_for_doxygen(const File* file) { return contains(file->path(), "Doxy") || contains(file->path(), "doxy"); }

struct DoxygenTargets {
  std::vector<std::string_view> labels;  // of `ref` and `subpage`
  std::vector<std::string_view> files;   // of `include`, `snippet` and their like
  std::vector<std::string_view> defined;
};

DoxygenTargets read_doxygen_targets(const File& file) {
  static const Regex command(
      R"((?:^|[\s(*])[@\\](?:(?:ref|subpage) +([A-Za-z_][\w-]*\w)([:(<#/]|\.\w)?|)"
      R"((?:snippet|include|includelineno|dontinclude|verbinclude|image +html) +([\w./-]+\.\w+)(?:\s|$)))");
  DoxygenTargets commands;
  for (const Match& match : command.find_all(file.text().view())) {
    if (!match[3].empty()) commands.files.push_back(match[3]);
    if (!match[1].empty() && match[2].empty()) commands.labels.push_back(match[1]);
  }
  static const Regex definition(R"((?:[@\\](?:page|(?:sub)*section|anchor|defgroup|addtogroup) +|\{#)([\w-]+))");
  for (const Match& match : definition.find_all(file.text().view())) commands.defined.push_back(match[1]);
  return commands;
}

// Aliases define labels in ways of their own, but have to spell them.
bool is_spelled_otherwise(const File& file, std::string_view label) {
  const auto text = file.text().view();
  for (size_t at = text.find(label); at != npos; at = text.find(label, at + 1)) {
    const auto lead = trim_right(text.substr(0, at), " ");
    const auto rest = text.substr(at + label.size());
    const bool is_whole = (at == 0 || !is_word_char(text[at - 1])) && (rest.empty() || !is_word_char(rest.front()));
    if (is_whole && !lead.ends_with("ref") && !lead.ends_with("subpage")) return true;
  }
  return false;
}

class Judge {
 public:
  explicit Judge(const Context& context) : context_(context), words_(context.code.view<WordIndex>()) {
    for (const File* file : context.docs.files().all()) {
      const bool is_page = file->language() == Language::markdown && file->role() != Role::vendored;
      if (is_page || is_doxygen_text(*file) || is_for_doxygen(file)) texts_.push_back(file);
    }
  }

  Verdict label(std::string_view name) const {
    const auto spells_it = [&](const File* file) { return is_spelled_otherwise(*file, name); };
    if (words_.is_alive(name) || !words_.is_complete()) return unknown("it may name an object of the code");
    if (name_parts(name).size() < 2 || name.starts_with("md_") || name.starts_with("autotoc") || contains(name, '-') ||
        !context_.docs.files().ending_with(name).empty())
      return unknown("Doxygen may make this label");
    if (std::ranges::any_of(words_.files_with(name, use::any), spells_it) || std::ranges::any_of(texts_, spells_it))
      return verified({}, "a comment or a page spells it");
    return drifted("no page has the label `{}`", name)
        .because("no section, anchor, group or object of the code has that name")
        .fixed_by("Name a label that exists, or remove the reference");
  }

  // Doxygen looks for it in the folders that its settings list.
  Verdict file(std::string_view path) const {
    const Files& files = context_.docs.files();
    const auto tail = trim_left(path, "./");
    if (const auto found = files.ending_with(tail); !found.empty()) return verified({files.find(found.front()), {}});
    const auto& history = context_.code.view<History>();
    const auto former = history.removed_paths_ending_with(tail);
    const auto removal = former.empty() ? std::nullopt : history.removal_of_path(former.front());
    if (!removal || files.is_ignored(removal->path)) return unknown("the build may write it");
    return drifted("`{}` leads to nothing", path).because(*removal).fixed_by("Name a file that exists, or remove it");
  }

 private:
  const Context& context_;
  const WordIndex& words_;
  std::vector<const File*> texts_;  // that the index of words leaves out
};

std::vector<const File*> files_with_commands(const Context& context) {
  std::vector<const File*> found;
  for (const File* file : context.docs.files().all()) {
    const bool is_page = is_doc(file->language()) && file->role() != Role::vendored;
    if (is_doxygen_text(*file) || (is_page && context.docs.view<DoxygenPages>().contains(*file))) found.push_back(file);
  }
  // Where nothing runs Doxygen, its commands make no links.
  if (found.empty() && std::ranges::none_of(context.docs.files().all(), is_for_doxygen)) return found;
  std::set<const File*> seen;
  for (const char* word : {"ref", "subpage", "snippet"}) {
    for (const File* file : context.code.view<WordIndex>().files_with(word, use::comment)) {
      if (file->language() == Language::cpp && file->role() == Role::product && seen.insert(file).second)
        found.push_back(file);
    }
  }
  return found;
}

}  // namespace

void judge_doxygen_references(const Context& context, Ledger& ledger) {
  const auto files = files_with_commands(context);
  if (files.empty()) return;
  const Judge judge(context);
  StringSet defined;
  for (const File* file : files) {
    for (const auto name : file->facts(read_doxygen_targets).defined) defined.emplace(name);
  }
  StringMap<Verdict> labels;
  for (const File* file : files) {
    for (const auto name : file->facts(read_doxygen_targets).labels) {
      if (!labels.contains(name)) labels.emplace(name, defined.contains(name) ? verified() : judge.label(name));
    }
  }
  // Many that fail come from another project's tag file, or from an alias that puts them together.
  const auto is_lost = [](const auto& label) { return label.second.outcome == Verdict::Outcome::drifted; };
  const bool is_understood = static_cast<size_t>(std::ranges::count_if(labels, is_lost)) * 10 <= labels.size();
  for (const File* file : files) {
    const DoxygenTargets& commands = file->facts(read_doxygen_targets);
    const auto record = [&](std::string_view subject, const Verdict& verdict) {
      if (verdict.outcome == Verdict::Outcome::drifted)
        ledger.record({file, file->text().span_of(subject)}, subject, verdict);
    };
    for (const auto name : commands.labels) {
      if (is_understood) record(name, *lookup(labels, name));
    }
    for (const auto path : commands.files) record(path, judge.file(path));
  }
}

}  // namespace checkdocs::rules
