// An environment variable that the product reads and no doc names, though the docs cover variables like it.

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/words.h"
#include "graph/project/environment.h"
#include "graph/project/variable_audience.h"
#include "graph/resolver/resolver.h"
#include "graph/word_index.h"
#include "prose/stance.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

using Named = std::unordered_set<std::string_view>;

struct Capitals {
  std::vector<std::string_view> words;
  std::vector<std::string> abridged;
};

// The names that a list gives only by their endings, as in "`TOOL_ROWS`, `_COLS` and `_DEPTH`".
std::vector<std::string> spell_out_endings(std::string_view text) {
  static const Regex list(R"(`([A-Z][A-Z0-9_]+)_[A-Z0-9]+`+((?:(?:[\s,/]|and|or)+`+_[A-Z0-9_]+`+)+))");
  static const Regex ending(R"(_[A-Z0-9_]+)");
  std::vector<std::string> names;
  if (!contains(text, "`_")) return names;
  for (const Match& match : list.find_all(text)) {
    for (const Match& one : ending.find_all(match[2])) names.push_back(fmt::format("{}{}", match[1], one[0]));
  }
  return names;
}

Capitals read_capitals(const File& page) {
  Capitals found;
  for (const Word& word : scan_words(Language::other, page.text().view())) {
    if (is_variable_name(word.text)) found.words.push_back(word.text);
  }
  found.abridged = spell_out_endings(page.text().view());
  return found;
}

// The pages, and the notes in plain text that stand in for some.
std::vector<const File*> texts_for_users(const Docs& docs) {
  static const Regex notes(
      R"((?i)(README|CHANGE(S|LOG)|NEWS|HISTORY|INSTALL)(\.txt)?|.*\.(adoc|dox|[1-8]|(rst|md)\.inc?)|docs?/.*\.txt)");
  std::vector<const File*> texts = docs.pages();
  for (const File* file : docs.files().all()) {
    if (!is_doc(file->language()) && file->role() != Role::vendored && notes.is_all_of(file->path()))
      texts.push_back(file);
  }
  return texts;
}

bool is_record(const File& text) {
  static const Regex log(R"((?i)(^|/)(CHANGE(S|LOG)|NEWS|HISTORY)(\.\w+)?$)");
  return is_doc(text.language()) ? is_record_page(text.path(), text.document()) : log.is_in(text.path());
}

// Where a changelog names it: that offers it to users, but nobody would look it up there.
Place announcement_of(std::string_view name, const std::vector<const File*>& records) {
  static const Regex farewell(R"((?i)deprecat|remov|no longer|renam|internal|debugg)");
  for (const File* record : records) {
    if (!holds(record->facts(read_capitals).words, name)) continue;
    const size_t at = find_word(record->text().view(), name);
    const Place place{record, {at, at + name.size()}};
    return at == npos || farewell.is_in(record->text().line(place.line())) ? Place() : place;
  }
  return {};
}

// Whether a page renders the whole module, and so the source of its documented variables.
bool is_rendered(const File& module, const Context& context) {
  const std::string entry = "::: " + context.code.view<Resolver>().module_of(module) + "\n";
  return std::ranges::any_of(context.docs.pages(), [&](const File* page) {
    return contains(page->text().view(), entry) || page->text().view().ends_with(trim_right(entry));
  });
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

// An example, or a script that writes pages, shows users what it sets.
Place shown_beside_docs(std::string_view name, const Codebase& code) {
  static const Regex for_users(R"(^(docs?|examples?)/)");
  for (const File* file : code.view<WordIndex>().files_with(name, use::comment | use::string)) {
    if (file->role() != Role::product && for_users.is_in(file->path())) return {file, {}};
  }
  return {};
}

// Settings that are alike, so that whether the docs have some says whether they are meant to have the others.
struct Group {
  std::vector<const VariableRead*> documented;
  size_t undocumented = 0;
  size_t aids = 0;  // to developers, among the undocumented

  void add(const VariableRead& read, bool is_documented) {
    if (is_documented) documented.push_back(&read);
    if (!is_documented) ++undocumented;
    if (!is_documented && is_diagnostic(read)) ++aids;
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
  const Group* covering(const VariableRead& read, bool is_offered) const {
    constexpr size_t most_oversights = 100;
    constexpr size_t a_handful = 6;
    constexpr size_t fewest_knobs = 4;
    const Group& file = by_file_.at(read.place.file);
    const Group& family = by_prefix_.at(before(read.name, "_"));
    if (std::max(file.undocumented, family.undocumented) > most_oversights) return nullptr;
    if (is_offered && has_own_prefix(read) && contains(read.name, '_')) return &family;
    if (aids_developers(&read) && std::ranges::none_of(file.documented, aids_developers)) return nullptr;
    // Native code with a row of variables, none of them documented, is being tuned.
    if (read.place.file->language() == Language::cpp && file.documented.empty() && file.undocumented >= fewest_knobs)
      return nullptr;
    if (has_own_prefix(read))
      return family.undocumented <= std::max(a_handful, 2 * (family.documented.size() + 1)) ? &family : nullptr;
    // Any other name is another tool's, unless it stands among documented ones that have no prefix either.
    const auto plain = std::ranges::count_if(file.documented, [&](const auto* one) { return !has_own_prefix(*one); });
    return plain >= 2 && file.undocumented <= file.documented.size() ? &file : nullptr;
  }

  // Whether its company makes it a developer's: it stands among undocumented ones that are such, or in native code.
  bool is_knob(const VariableRead& read) const {
    const Group& file = by_file_.at(read.place.file);
    const bool is_among_aids = file.aids >= 2 && 3 * file.aids >= file.undocumented;
    return file.documented.empty() && file.undocumented >= 2 &&
           (is_among_aids || read.place.file->language() == Language::cpp);
  }

  bool has_precedent(const VariableRead& read) const {
    return !by_prefix_.at(before(read.name, "_")).documented.empty() ||
           !by_file_.at(read.place.file).documented.empty();
  }

 private:
  static bool aids_developers(const VariableRead* read) { return is_diagnostic(*read); }

  bool has_own_prefix(const VariableRead& read) const { return own_prefixes_.contains(before(read.name, "_")); }

  StringSet own_prefixes_;
  std::unordered_map<std::string_view, Group> by_prefix_;
  std::unordered_map<const File*, Group> by_file_;
};

// Where the project tells users of a variable, outside its docs.
struct Offer {
  Place announcement;
  Place message;
};

// A guide to a new version tells of the past, but is where its users look settings up.
bool is_upgrade_guide(const File& record) {
  static const Regex name("(?i)migrat|upgrad|breaking");
  return name.is_in(name_of(record.path()));
}

Place named_in_upgrade_guide(std::string_view name, const std::vector<const File*>& records) {
  for (const File* record : records) {
    if (is_upgrade_guide(*record) && holds(record->facts(read_capitals).words, name)) return {record, {}};
  }
  return {};
}

Verdict judge(const VariableRead& read, const Offer& offer, const Habits& habits, const Context& context) {
  const Codebase& code = context.code;
  const bool is_offered = offer.announcement || offer.message;
  const Group* group = habits.covering(read, is_offered);
  if (!group) return unknown("the docs do not set out to cover variables like it");
  if (offer.message && contains(read.name, "DEBUG")) return unknown("a message explains it to those who need it");
  if (is_second_name(read)) return unknown("it only stands in for another variable");
  if (may_be_tabulated(*read.place.file, code)) return unknown("a script may write its docs");
  if (is_set_by_product(read, code)) return unknown("the product sets it itself");
  if (const Place place = described_in_code(read.name, code)) return verified(place, "the code's own docs name it");
  if (has_attribute_docstring(read) && is_rendered(*read.place.file, context))
    return verified(read.place, "the reference shows this line and its docstring");
  if (is_retired(read)) return unknown("it is on its way out");
  if (const Place place = shown_beside_docs(read.name, code))
    return verified(place, "an example or a script for the docs names it");
  if (!is_offered && is_set_by_harness(read.name, code)) return unknown("it may be only for the project's own tests");
  if (!is_offered && habits.is_knob(read)) return unknown("it may be only for those who work on the code");

  Verdict verdict =
      drifted("no doc names the environment variable `{}`", read.name)
          .because(read.fallback ? fmt::format("it is read with the default {}", *read.fallback) : "it is read here",
                   read.place)
          .fixed_by("Document what it does and its default");
  if (offer.announcement) verdict.because("only the changelog has it", offer.announcement);
  if (offer.message) verdict.because("a message tells users of it", offer.message);
  if (const size_t count = group->documented.size(); count > 0) {
    const VariableRead& other = *group->documented.front();
    verdict.because(fmt::format("the docs name {} like it, such as `{}`", count, other.name), other.place);
  }
  return verdict;
}

void judge_all(const std::vector<const VariableRead*>& settings, const Named& named,
               const std::vector<const File*>& records, const Context& context, Ledger& ledger) {
  const Habits habits(settings, named, context.code);
  std::vector<std::pair<const VariableRead*, Verdict>> doubtful;
  for (const VariableRead* read : settings) {
    if (is_named(named, read->name)) {
      ledger.record(read->place, read->name, verified({}, "a doc names it"));
      continue;
    }
    if (const Place guide = named_in_upgrade_guide(read->name, records)) {
      ledger.record(read->place, read->name, verified(guide, "a guide to upgrading names it"));
      continue;
    }
    const Offer offer{announcement_of(read->name, records), offered_in_message(read->name, context.code)};
    Verdict verdict = judge(*read, offer, habits, context);
    const bool has_support = offer.announcement || offer.message || habits.has_precedent(*read);
    if (verdict.outcome == Verdict::Outcome::drifted && !has_support) {
      doubtful.emplace_back(read, std::move(verdict));
    } else {
      ledger.record(read->place, read->name, std::move(verdict));
    }
  }
  // One variable may be forgotten, whereas docs that name none of several do not deal in them.
  for (auto& [read, verdict] : doubtful) {
    ledger.record(read->place, read->name,
                  doubtful.size() == 1 ? std::move(verdict) : unknown("the docs name no variable like it"));
  }
}

void run(const Context& context, Ledger& ledger) {
  const auto is_wanted = [&](const VariableRead& read) { return context.wants(*read.place.file); };
  if (context.docs.pages().empty() || std::ranges::none_of(context.code.view<Environment>().reads(), is_wanted)) return;
  Named named;
  std::vector<const File*> records;
  for (const File* page : texts_for_users(context.docs)) {
    if (is_record(*page)) {
      records.push_back(page);
      continue;
    }
    const auto& [words, abridged] = page->facts(read_capitals);
    named.insert(words.begin(), words.end());
    named.insert(abridged.begin(), abridged.end());
  }
  std::vector<const VariableRead*> settings;
  for (const auto& read : context.code.view<Environment>().reads()) {
    const bool is_new = settings.empty() || settings.back()->name != read.name;
    if (is_new && is_setting(read, context.code)) settings.push_back(&read);
  }
  if (!settings.empty()) judge_all(settings, named, records, context, ledger);
}

}  // namespace

extern const Rule undocumented_env_var{"undocumented-env-var", "names", Severity::info,
                                       "An environment variable that no doc names", run};

}  // namespace checkdocs::rules
