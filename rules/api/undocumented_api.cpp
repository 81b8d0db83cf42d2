// A public name that is left out of a reference which lists its siblings.

#include <functional>
#include <map>
#include <set>

#include "base/path.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "graph/history/arrival.h"
#include "graph/history/text_removal.h"
#include "graph/names/api_listings.h"
#include "graph/names/siblings.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

constexpr size_t fewest_siblings = 2;
constexpr size_t most_gaps_in_a_short_list = 4;

// How a name stands to its list in time.
enum class Seniority {
  newcomer,     // it came after the list was written, so nobody may have thought of the list
  passed_over,  // those who wrote the list had it before them
  unclear,
};

bool has_docstring(const PublicMember* member) {
  return !is_blank(member->symbol.place.file->text().slice(member->symbol.definition->doc));
}

const File* file_of(const PublicMember& member) { return member.symbol.place.file; }

bool is_described(const PublicMember* member) {
  return has_full_docstring(member->symbol) || is_announced(member->symbol);
}

// How many signs it takes that a name is for users: the nearer its list is to complete, the likelier a gap is an
// oversight. Nothing if the list is only a selection.
std::optional<size_t> signs_needed(const Siblings& siblings) {
  const Symbol& first = siblings.listed.front()->symbol;
  // No function is bound by accident, whereas a class is often exported only to be named in a signature.
  const bool is_whole = first.definition->is_bound ? siblings.lists(fewest_siblings, 50) : siblings.lists(20, 90);
  if (is_whole && first.kind != Symbol::Kind::type) return 1;
  if (siblings.lists(4, 75)) return 2;
  if (siblings.lists(fewest_siblings, 60) && siblings.missing.size() <= most_gaps_in_a_short_list) return 3;
  return std::nullopt;
}

// The same for a module's newcomer, which even a short list may have missed. Classes gain methods for their own ends.
std::optional<size_t> signs_needed_of_newcomer(const Siblings& siblings) {
  const auto usual = signs_needed(siblings);
  if (usual == 1U || siblings.listed.front()->symbol.parent) return usual;
  const bool has_few_gaps = siblings.missing.size() <= most_gaps_in_a_short_list;
  if (siblings.lists(1, has_few_gaps ? 50 : 75)) return 2;
  return has_few_gaps || siblings.lists(1, 50) ? std::optional<size_t>(3) : std::nullopt;
}

// What the references list under one module or class.
class OwnerJudge {
 public:
  OwnerJudge(const std::string& owner, const Listings& listings, const Codebase& code)
      : owner_(owner), listings_(listings), code_(code) {
    for (const LinkedEntry* one : listings.by_owner.at(owner))
      entries_.emplace(after_last(one->entry->name(), "."), one->place());
  }

  void judge(const std::vector<PublicMember>& members, std::set<const Definition*>& judged, Ledger& ledger) const {
    const Siblings siblings = sort_out(members);
    // One entry is a list only among a handful of names.
    const size_t fewest = members.size() <= 1 + most_gaps_in_a_short_list ? 1 : fewest_siblings;
    if (siblings.listed.size() < fewest || !signs_needed_of_newcomer(siblings)) return;
    const auto record = [&](const PublicMember& member, Verdict verdict) {
      if (judged.insert(member.symbol.definition).second)
        ledger.record(member.symbol.place, member.name, std::move(verdict));
    };
    for (const PublicMember* member : siblings.listed) record(*member, verified(entries_.at(member->name)));
    const bool are_described = siblings.most_listed(is_described);
    for (const PublicMember* member : siblings.missing) {
      if (judged.contains(member->symbol.definition)) continue;
      if (auto verdict = judge_gap(*member, siblings, is_auxiliary(*member, members), are_described))
        record(*member, std::move(*verdict));
    }
  }

 private:
  Siblings sort_out(const std::vector<PublicMember>& members) const {
    Siblings siblings;
    for (const PublicMember& member : members) {
      if (entries_.contains(member.name)) {
        siblings.listed.push_back(&member);
      } else if (!listings_.cover(member) && !is_in_a_file_left_out(member, members)) {
        siblings.missing.push_back(&member);
      }
    }
    const auto serves_others = [&](const PublicMember* member) { return is_auxiliary(*member, members); };
    if (!siblings.most_listed(serves_others)) std::erase_if(siblings.missing, serves_others);
    if (siblings.most_listed(has_docstring)) std::erase_if(siblings.missing, std::not_fn(has_docstring));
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

  std::optional<Verdict> judge_gap(const PublicMember& member, const Siblings& siblings, bool is_helper,
                                   bool are_described) const {
    const bool is_bound = member.symbol.definition->is_bound;
    const bool is_terse = !is_bound && are_described && !is_described(&member);
    const Place list = list_for(member, siblings);
    Verdict verdict = drifted("`{}.{}` is public, and missing from the reference", owner_, member.name)
                          .because(fmt::format("the reference lists {} of the {} names like it", siblings.listed.size(),
                                               siblings.size()),
                                   list)
                          .fixed_by(fmt::format("Add an entry for `{}` to {}", member.name, list.file->path()));
    const size_t doubts = (is_terse ? 1 : 0) + (siblings.is_variant(member) ? 1 : 0);
    const size_t signs = add_signs(member, verdict);
    Verdict of_newcomer = verdict;
    const size_t more_signs = add_newcomers_signs(member, siblings, of_newcomer);
    // History is asked last, and only where its best answer would make a finding.
    if (signs + more_signs < signs_needed_of_newcomer(siblings).value_or(0) + doubts) return std::nullopt;
    const Seniority seniority = seniority_of(member, siblings);
    const bool is_presented = has_docstring(&member) || is_helper;
    if (seniority == Seniority::newcomer && is_presented) {
      verdict = std::move(of_newcomer).because("it is newer than the list");
    } else {
      auto needed = signs_needed(siblings);
      if (!needed || is_helper) return std::nullopt;
      if (seniority == Seniority::passed_over && !is_presented) return std::nullopt;
      if (seniority == Seniority::passed_over) needed = std::max<size_t>(*needed + 1, is_bound ? 2 : 3);
      if (signs < *needed + doubts) return std::nullopt;
    }
    // An entry that was taken out is not wanted back.
    if (removal_of_text(code_, *list.file, Regex(fmt::format(R"(\b{}\b)", Regex::escape(member.name))))) return {};
    return verdict;
  }

  // The entry of a sibling from its own file, if there is one.
  Place list_for(const PublicMember& member, const Siblings& siblings) const {
    const auto& listed = siblings.listed;
    const auto neighbour = std::ranges::find(listed, member.symbol.place.file,
                                             [](const PublicMember* other) { return other->symbol.place.file; });
    return entries_.at((neighbour == listed.end() ? listed.front() : *neighbour)->name);
  }

  size_t add_signs(const PublicMember& member, Verdict& verdict) const {
    const size_t had = verdict.evidence.size();
    if (member.is_declared) verdict.because("it is exported by name");
    if (is_described(&member)) verdict.because("its docstring is written for a reference");
    if (is_only_for_users(member, code_)) verdict.because("the project itself never uses it");
    if (const Place use = use_in_docs(member.name)) verdict.because("the docs use it", use);
    return verdict.evidence.size() - had;
  }

  // These say nothing for a name that the list's writers saw, and left out all the same.
  size_t add_newcomers_signs(const PublicMember& member, const Siblings& siblings, Verdict& verdict) const {
    if (member.symbol.parent) return 0;
    const size_t had = verdict.evidence.size();
    if (const auto trait = siblings.listed_family_of(member); !trait.empty())
      verdict.because(fmt::format("nearly all the others of its {} are listed", trait));
    if (is_announced(member.symbol) && has_full_docstring(member.symbol))
      verdict.because("its docstring names the version that added it");
    // Every export has its test. It tells only of a name that nothing else offers, or whose uses we cannot see.
    const bool needs_test =
        member.symbol.definition->is_bound || (!member.is_declared && is_only_for_users(member, code_));
    if (const Place test = needs_test ? use_in_tests(member, code_) : Place()) verdict.because("a test uses it", test);
    return verdict.evidence.size() - had;
  }

  // Three entries stand for the list.
  Seniority seniority_of(const PublicMember& member, const Siblings& siblings) const {
    constexpr size_t long_ago = 1000;
    const Timeline* timeline = code_.source().timeline.get();
    if (!timeline) return Seniority::unclear;
    const Arrival name = arrival_of(member.name, *member.symbol.place.file, *timeline);
    if (!name.is_exact && name.state >= long_ago) return Seniority::passed_over;
    const auto& listed = siblings.listed;
    size_t older = 0;
    size_t younger = 0;
    for (const PublicMember* other : {listed.front(), listed[listed.size() / 2], listed.back()}) {
      const Arrival& entry = arrivals_.get(
          other->name, [&] { return arrival_of(other->name, *entries_.at(other->name).file, *timeline); });
      older += name.is_exact && entry.state > name.state ? 1 : 0;
      younger += entry.is_exact && entry.state <= name.state ? 1 : 0;
    }
    if (older >= 2) return Seniority::newcomer;
    return younger >= 2 ? Seniority::passed_over : Seniority::unclear;
  }

  // A name of one word may be any other, unless it follows its owner.
  Place use_in_docs(const std::string& name) const {
    const std::string spelling =
        name_parts(name).size() > 1 ? name : fmt::format("{}.{}", after_last(owner_, "."), name);
    for (const File* page : listings_.pages) {
      const size_t at = find_word(page->text().view(), spelling);
      if (at != npos) return {page, {at, at + spelling.size()}};
    }
    return {};
  }

  const std::string& owner_;
  const Listings& listings_;
  const Codebase& code_;
  std::map<std::string_view, Place> entries_;
  LazyMap<Arrival> arrivals_;  // of entries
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
    if (!listings.documented.contains(base)) sorts.push_back(std::move(members));
  }
  return sorts;
}

void run(const Context& context, Ledger& ledger) {
  const Listings listings = read_listings(context.docs);
  std::set<const Definition*> judged;
  for (const auto& [name, entries] : listings.by_owner) {
    if (entries.size() < fewest_siblings && !entries.front()->entry->is_marked_up()) continue;
    const Resolution owner = context.docs.view<ApiReference>().owner_named(name);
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
