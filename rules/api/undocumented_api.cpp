// A public name that is left out of a reference which lists its siblings.

#include <array>
#include <functional>
#include <map>
#include <set>

#include "base/path.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "code/words.h"
#include "graph/history/arrival.h"
#include "graph/history/text_removal.h"
#include "graph/names/api_listings.h"
#include "graph/names/siblings.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

// What a sign that a name is for users counts, or a doubt. The order follows how often maintainers went on to give such
// a name its entry.
constexpr int weak = 1;
constexpr int strong = 2;
constexpr int decisive = 3;

bool has_docstring(const PublicMember* member) {
  return !is_blank(member->symbol.place.file->text().slice(member->symbol.definition->doc));
}

bool serves_others(const PublicMember* member) { return is_auxiliary(*member); }

bool is_cpp(const PublicMember& member) { return member.symbol.language == Language::cpp; }

const File* file_of(const PublicMember& member) { return member.symbol.place.file; }

// The nearer a list is to complete, the likelier a gap is an oversight. Nothing if the list is only a selection.
std::optional<int> weight_needed(const Siblings& siblings) {
  if (siblings.listed.empty()) return std::nullopt;
  const Symbol& first = siblings.listed.front()->symbol;
  // No function is bound by accident, whereas a class is often bound only to be named in a signature.
  if (first.definition->is_bound && first.kind != Symbol::Kind::type && siblings.lists(2, 50)) return 3;
  if (siblings.lists(9, 90)) return 4;
  if (siblings.lists(3, 75)) return 5;
  const bool has_few_gaps = siblings.missing.size() <= 3;
  if (siblings.lists(2, 62)) return has_few_gaps ? 5 : 6;
  return has_few_gaps || siblings.lists(2, 50) ? std::optional(8) : std::nullopt;
}

int weight_of_doubts(const PublicMember& member, const Siblings& siblings) {
  static const Regex toolshed("util|helper|compat|common|misc|internal");
  int weight = 0;
  if (!siblings.most_listed(serves_others))
    weight += is_auxiliary(member) ? decisive : siblings.is_base_of_listed(member) ? weak : 0;
  if (!has_docstring(&member))
    weight += siblings.most_listed(has_docstring) ? decisive : member.symbol.definition->is_bound ? 0 : weak;
  if (siblings.is_variant(member)) weight += decisive;
  if (is_exception(member) && !siblings.most_listed([](const auto* other) { return is_exception(*other); }))
    weight += weak;
  const auto is_neighbour = [&](const PublicMember* other) { return file_of(*other) == file_of(member); };
  if (toolshed.is_in(name_of(file_of(member)->path())) && !siblings.most_listed(is_neighbour)) weight += weak;
  return weight;
}

// What the project itself uses may be no more than the helper of its callers, unless its list takes nearly everything.
int weight_as_plumbing(const PublicMember& member, const Siblings& siblings) {
  constexpr size_t a_paragraph = 200;
  const Symbol& symbol = member.symbol;
  if (symbol.definition->is_bound || is_announced(symbol) || siblings.lists(20, 90)) return 0;
  if (!member.is_declared && !symbol.parent && (symbol.kind == Symbol::Kind::function || is_cpp(member))) return strong;
  return has_full_docstring(symbol) || symbol.definition->doc.size() > a_paragraph ? 0 : weak;
}

struct PageWords {
  std::unordered_set<std::string_view> all;
};

PageWords read_page_words(const File& page) {
  PageWords words;
  for (const Word& word : scan_words(Language::other, page.text().view())) words.all.insert(word.text);
  return words;
}

// What history has said of a word in a file, which edits do not change.
struct Memory {
  LazyMap<bool> removals;
};

bool was_taken_from(const File& page, const std::string& word, const Codebase& code) {
  const auto ask = [&] {
    return removal_of_text(code, page, Regex(fmt::format(R"(\b{}\b)", Regex::escape(word)))).has_value();
  };
  return find_word(page.text().view(), word) == npos &&
         code.memory<Memory>().removals.get(word + " " + page.path(), ask);
}

// What the references list of one module, class or header.
class OwnerJudge {
 public:
  OwnerJudge(const std::string& owner, const Listings& listings, const Codebase& code)
      : owner_(owner), listings_(listings), code_(code) {}

  void judge(const std::vector<PublicMember>& members, std::set<const Definition*>& judged, Ledger& ledger) const {
    Siblings siblings = sort_out(members);
    const auto gaps = siblings.missing;
    // What is unlike the listed names takes nothing from the list's completeness.
    if (!siblings.most_listed(serves_others)) std::erase_if(siblings.missing, serves_others);
    if (siblings.most_listed(has_docstring)) std::erase_if(siblings.missing, std::not_fn(has_docstring));
    const auto record = [&](const PublicMember& member, Verdict verdict) {
      if (judged.insert(member.symbol.definition).second)
        ledger.record(member.symbol.place, member.name, std::move(verdict));
    };
    if (!weight_needed(siblings)) return;
    for (const PublicMember* member : siblings.listed) {
      if (entry_of(*member).is_by_name) record(*member, verified(entry_of(*member).place));
    }
    for (const PublicMember* member : gaps) {
      if (judged.contains(member->symbol.definition)) continue;
      Siblings with_it = siblings;
      if (!holds(with_it.missing, member)) with_it.missing.push_back(member);
      if (auto verdict = judge_gap(*member, with_it)) record(*member, std::move(*verdict));
    }
  }

 private:
  const Listings::Entry& entry_of(const PublicMember& listed) const { return *listings_.entry_of(listed, owner_); }

  Siblings sort_out(const std::vector<PublicMember>& members) const {
    Siblings siblings;
    for (const PublicMember& member : members) {
      if (listings_.entry_of(member, owner_)) {
        siblings.listed.push_back(&member);
      } else if (!listings_.cover(member) && !is_in_a_file_left_out(member, members)) {
        siblings.missing.push_back(&member);
      }
    }
    return siblings;
  }

  // The reference takes nothing from its file, though that offers many names, or parallel packages each have one.
  bool is_in_a_file_left_out(const PublicMember& member, const std::vector<PublicMember>& members) const {
    constexpr size_t fewest_packages = 3;
    constexpr std::ptrdiff_t fewest_names = 6;
    const auto file = name_of(member.symbol.place.file->path());
    if (stem_of(file) == "__init__" || listings_.sources.contains(file)) return false;
    return code_.files().named(file).size() >= fewest_packages ||
           std::ranges::count(members, member.symbol.place.file, file_of) >= fewest_names;
  }

  std::optional<Verdict> judge_gap(const PublicMember& member, const Siblings& siblings) const {
    const auto needed = weight_needed(siblings);
    if (!needed) return std::nullopt;
    const Place list = list_for(member, siblings);
    Verdict verdict = drifted("`{}` is public, and missing from the reference",
                              is_cpp(member) ? member.name : owner_ + "." + member.name)
                          .because(fmt::format("the reference lists {} of the {} names like it", siblings.listed.size(),
                                               siblings.size()),
                                   list)
                          .fixed_by(fmt::format("Add an entry for `{}` to {}", member.name, list.file->path()));
    int lacking = *needed + weight_of_doubts(member, siblings) - add_signs(member, siblings, verdict);
    // The pages are searched, and history is asked, only where their best answers would make a finding.
    if (lacking > strong + decisive) return std::nullopt;
    if (const Place use = listings_.has_namesake(member) ? Place() : use_in_docs(member.name)) {
      verdict.because("the docs use it", use);
      lacking -= strong;
    }
    if (lacking > 0 && lacking <= decisive) lacking -= add_seniority(member, siblings, verdict);
    if (lacking > 0) return std::nullopt;
    // An entry that was taken out is not wanted back.
    if (was_taken_from(*list.file, member.name, code_)) return std::nullopt;
    return verdict;
  }

  // The entry of a sibling from its own file, if there is one.
  Place list_for(const PublicMember& member, const Siblings& siblings) const {
    const auto distance = [&](const PublicMember* other) {
      return std::pair(!entry_of(*other).is_by_name, file_of(*other) != file_of(member));
    };
    return entry_of(*std::ranges::min(siblings.listed, {}, distance)).place;
  }

  int add_signs(const PublicMember& member, const Siblings& siblings, Verdict& verdict) const {
    int sum = 0;
    const auto add = [&](int weight, std::string sign, Place place = {}) {
      verdict.because(std::move(sign), place);
      sum += weight;
    };
    if (member.is_declared)
      add(member.symbol.definition->is_bound ? decisive : strong,
          is_cpp(member) ? "it has a Doxygen comment" : "it is exported by name");
    if (is_announced(member.symbol)) {
      add(decisive, "its docstring names the version that added it");
    } else if (has_full_docstring(member.symbol)) {
      add(strong, "its docstring is written for a reference");
    }
    if (const auto trait = siblings.listed_family_of(member); !trait.empty())
      add(trait == "base class" ? strong : weak, fmt::format("nearly all the others of its {} are listed", trait));
    const bool is_unused = is_only_for_users(member, code_);
    if (is_unused && is_exception(member)) {
      sum -= weak;  // one that nothing raises is left over, not offered
    } else if (is_unused) {
      add(weak, "the project itself never uses it");
    } else {
      sum -= weight_as_plumbing(member, siblings);
    }
    if (listings_.has_namesake(member)) return sum;
    if (const Place test = use_in(Role::test, member, code_)) add(weak, "a test uses it", test);
    // A word, or a method's name, may be any other's.
    const bool is_distinct = !member.symbol.parent && (name_parts(member.name).size() > 1 || is_upper(member.name[0]));
    if (const Place example = is_distinct ? use_in(Role::example, member, code_) : Place())
      add(strong, "an example uses it", example);
    return sum;
  }

  // Whoever added it after the list was written may not have thought of the list. Three entries stand for that.
  int add_seniority(const PublicMember& member, const Siblings& siblings, Verdict& verdict) const {
    constexpr size_t lately = 300;
    if (code_.source().timeline->length(2) < 2) return weak;  // nothing shows that it was passed over
    auto listed = siblings.listed;
    std::erase_if(listed, [&](const PublicMember* other) { return !entry_of(*other).is_by_name; });
    if (listed.empty()) return 0;
    const Arrival name = arrival_in(*file_of(member), member.name, code_);
    const auto is_older = [&](const PublicMember* other) {
      return arrival_in(*entry_of(*other).place.file, other->name, code_).state > name.state;
    };
    const std::array sample{listed.front(), listed[listed.size() / 2], listed.back()};
    if (!name.is_exact || std::ranges::count_if(sample, is_older) < 2) return 0;
    verdict.because("it is newer than the list");
    return name.state < lately ? decisive : strong;
  }

  // A name of one word may be any other, unless it follows its owner.
  Place use_in_docs(const std::string& name) const {
    const std::string spelling =
        name_parts(name).size() > 1 ? name : fmt::format("{}.{}", after_last(owner_, "."), name);
    for (const File* page : listings_.pages) {
      const size_t at =
          page->facts(read_page_words).all.contains(name) ? find_word(page->text().view(), spelling) : npos;
      if (at != npos) return {page, {at, at + spelling.size()}};
    }
    return {};
  }

  const std::string& owner_;
  const Listings& listings_;
  const Codebase& code_;
};

// A module's classes, its functions and its values; a class's own members, and those of each base that has no entry.
std::vector<std::vector<PublicMember>> sorts_of(const Symbol& owner, const Listings& listings, const Codebase& code) {
  std::map<Symbol::Kind, std::vector<PublicMember>> by_kind;
  for (PublicMember& member : public_members(owner, code)) {
    const auto kind = owner.kind == Symbol::Kind::type ? Symbol::Kind::function : member.symbol.kind;
    by_kind[kind].push_back(std::move(member));
  }
  std::vector<std::vector<PublicMember>> sorts;
  sorts.reserve(by_kind.size());
  for (auto& [kind, members] : by_kind) sorts.push_back(std::move(members));
  for (auto& [base, members] : inherited_members(owner, code)) {
    if (!listings.entries.contains(base)) sorts.push_back(std::move(members));
  }
  return sorts;
}

void run(const Context& context, Ledger& ledger) {
  const Listings listings = read_listings(context.docs);
  std::set<const Definition*> judged;
  for (const auto& [name, entries] : listings.by_owner) {
    const File* header = context.code.files().find(name);
    const Resolution owner = header && header->language() == Language::cpp
                                 ? Resolution{.symbols = {{Symbol::Kind::module, Language::cpp, name, {header, {}}}}}
                                 : context.docs.view<ApiReference>().owner_named(name);
    if (owner.symbols.size() != 1) continue;
    const OwnerJudge judge(name, listings, context.code);
    for (const auto& members : sorts_of(owner.symbols.front(), listings, context.code))
      judge.judge(members, judged, ledger);
  }
}

}  // namespace

extern const Rule undocumented_api{"undocumented-api", "api", Severity::info,
                                   "A public name left out of a reference that lists its siblings", run};

}  // namespace checkdocs::rules
