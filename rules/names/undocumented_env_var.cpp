// An environment variable that the product reads and no doc names, though the docs cover variables like it.

#include "base/path.h"
#include "base/spelling.h"
#include "code/words.h"
#include "graph/project/environment.h"
#include "graph/project/variable_audience.h"
#include "graph/word_index.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

using Named = std::unordered_set<std::string_view>;

struct Capitals {
  std::vector<std::string_view> words;
};

Capitals read_capitals(const File& page) {
  Capitals found;
  for (const Word& word : scan_words(Language::other, page.text().view())) {
    if (is_variable_name(word.text)) found.words.push_back(word.text);
  }
  return found;
}

// `TOOL_LOG_*` and `TOOL_LOG_<PART>` document their whole family; the bare `TOOL_` says nothing of any one.
bool is_named(const Named& named, std::string_view name) {
  for (size_t at = name.find('_', name.find('_') + 1); at != npos; at = name.find('_', at + 1)) {
    if (named.contains(name.substr(0, at + 1))) return true;
  }
  return named.contains(name);
}

// Whether a script that writes docs imports the module: a table of settings is made so.
bool may_be_tabulated(const File& module, const Codebase& code) {
  const auto stem = stem_of(module.path());
  const std::string import = fmt::format("{}.{} import", name_of(folder_of(module.path())), stem);
  return std::ranges::any_of(code.view<WordIndex>().files_with(stem), [&](const File* file) {
    return file->role() != Role::test && holds(name_parts(stem_of(file->path())), "docs") &&
           contains(file->text().view(), import);
  });
}

// Settings that are alike, so that whether the docs have some says whether they are meant to have the others.
struct Group {
  std::vector<const VariableRead*> documented;
  size_t undocumented = 0;

  void add(const VariableRead& read, bool is_documented) {
    if (is_documented) documented.push_back(&read);
    if (!is_documented) ++undocumented;
  }
};

// Which kinds of setting the docs set out to cover.
class Habits {
 public:
  Habits(const std::vector<const VariableRead*>& settings, const Named& named, const Codebase& code)
      : own_prefixes_(project_prefixes(code)) {
    constexpr size_t fewest_among_others = 5;
    size_t documented = 0;
    for (const VariableRead* read : settings) {
      const bool is_documented = is_named(named, read->name);
      by_prefix_[before(read->name, "_")].add(*read, is_documented);
      by_file_[read->place.file].add(*read, is_documented);
      documented += is_documented ? 1 : 0;
    }
    for (const auto& [prefix, group] : by_prefix_) {
      const size_t count = group.documented.size();
      const bool is_kept_to = count == documented ? count >= 2 : count >= fewest_among_others && 2 * count > documented;
      if (is_kept_to) own_prefixes_.emplace(prefix);
    }
  }

  // The group whose docs should have it too; null if nothing shows that it is for users.
  const Group* covering(const VariableRead& read) const {
    constexpr size_t most_oversights = 100;
    constexpr size_t fewest_knobs = 4;
    const Group& file = by_file_.at(read.place.file);
    const Group& family = by_prefix_.at(before(read.name, "_"));
    if (std::max(file.undocumented, family.undocumented) > most_oversights) return nullptr;
    const auto aids_developers = [](const VariableRead* one) { return is_diagnostic(*one); };
    if (aids_developers(&read) && std::ranges::none_of(file.documented, aids_developers)) return nullptr;
    // Native code with a row of variables, none of them documented, is being tuned.
    if (read.place.file->language() == Language::cpp && file.documented.empty() && file.undocumented >= fewest_knobs)
      return nullptr;
    if (has_own_prefix(read)) return family.undocumented <= 2 * (family.documented.size() + 1) ? &family : nullptr;
    // Any other name is another tool's, unless it stands among documented ones that have no prefix either.
    const auto plain = std::ranges::count_if(file.documented, [&](const auto* one) { return !has_own_prefix(*one); });
    return plain >= 2 && file.undocumented <= file.documented.size() ? &file : nullptr;
  }

 private:
  bool has_own_prefix(const VariableRead& read) const { return own_prefixes_.contains(before(read.name, "_")); }

  StringSet own_prefixes_;
  std::unordered_map<std::string_view, Group> by_prefix_;
  std::unordered_map<const File*, Group> by_file_;
};

Verdict judge(const VariableRead& read, const Named& named, const Habits& habits, const Codebase& code) {
  if (is_named(named, read.name)) return verified({}, "a doc names it");
  const Group* group = habits.covering(read);
  if (!group) return unknown("the docs do not set out to cover variables like it");
  if (is_second_name(read)) return unknown("it only stands in for another variable");
  if (may_be_tabulated(*read.place.file, code)) return unknown("a script may write its docs");
  if (is_set_by_product(read, code)) return unknown("the product sets it itself");
  if (const Place place = described_in_code(read.name, code)) return verified(place, "the code's own docs name it");

  Verdict verdict =
      drifted("no doc names the environment variable `{}`", read.name)
          .because(read.fallback ? fmt::format("it is read with the default {}", *read.fallback) : "it is read here",
                   read.place)
          .fixed_by("Document what it does and its default");
  if (const size_t count = group->documented.size(); count > 0) {
    const VariableRead& other = *group->documented.front();
    verdict.because(fmt::format("the docs name {} like it, such as `{}`", count, other.name), other.place);
  }
  return verdict;
}

void run(const Context& context, Ledger& ledger) {
  const auto is_wanted = [&](const VariableRead& read) { return context.wants(*read.place.file); };
  if (context.docs.pages().empty() || std::ranges::none_of(context.code.view<Environment>().reads(), is_wanted)) return;
  Named named;
  for (const File* page : context.docs.pages()) {
    const auto& words = page->facts(read_capitals).words;
    named.insert(words.begin(), words.end());
  }
  std::vector<const VariableRead*> settings;
  for (const auto& read : context.code.view<Environment>().reads()) {
    const bool is_new = settings.empty() || settings.back()->name != read.name;
    if (is_new && is_setting(read, context.code)) settings.push_back(&read);
  }
  if (settings.empty()) return;
  const Habits habits(settings, named, context.code);
  for (const VariableRead* read : settings)
    ledger.record(read->place, read->name, judge(*read, named, habits, context.code));
}

}  // namespace

extern const Rule undocumented_env_var{"undocumented-env-var", "names", Severity::info,
                                       "An environment variable that no doc names", run};

}  // namespace checkdocs::rules
