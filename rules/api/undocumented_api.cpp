// A public name that is left out of a reference which lists its siblings.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/path.h"
#include "code/definitions.h"
#include "graph/history/past_text.h"
#include "graph/history/text_removal.h"
#include "graph/site/sites.h"
#include "rules/api/api_signs.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

// The nearer a list is to complete, the likelier a gap is an oversight. Nothing if the list is only a selection.
std::optional<int> weight_needed(const Siblings& siblings) {
  if (siblings.listed.empty()) return std::nullopt;
  const Symbol& first = siblings.listed.front()->symbol;
  // No function is bound by accident, whereas a class is often bound only to be named in a signature.
  if (first.definition->is_bound && first.kind != Symbol::Kind::type && siblings.lists(2, 50)) return 3;
  if (siblings.lists(9, 90)) return 4;
  if (siblings.lists(3, 75) && siblings.missing.size() <= 12) return 5;
  return siblings.lists(2, 62) && siblings.missing.size() <= 3 ? std::optional(6) : std::nullopt;
}

// What is unlike the listed names takes nothing from the list's completeness, unless the gap is one of those too.
Siblings without_the_unlike(Siblings siblings, const PublicMember* gap) {
  if (!siblings.most_listed(is_auxiliary) && !(gap && is_auxiliary(*gap)))
    std::erase_if(siblings.missing, [](const PublicMember* member) { return is_auxiliary(*member); });
  // An exception often needs no docstring.
  const auto is_bare = [&](const PublicMember* member) {
    return !has_docstring(*member) && !(gap && is_exception(*gap) && is_exception(*member));
  };
  if (siblings.most_listed(has_docstring) && (!gap || has_docstring(*gap))) std::erase_if(siblings.missing, is_bare);
  return siblings;
}

// What history has said of a word in a file, which edits do not change.
struct Memory {
  LazyMap<bool> removals;
};

// An entry that was taken out is not wanted back, unless it was lost as its page was rewritten.
bool was_taken_from(const File& page, const std::string& word, const Codebase& code) {
  constexpr std::ptrdiff_t most_lines = 20;
  const auto ask = [&] {
    const auto removal = removal_of_text(code, page, Regex(fmt::format(R"(\b{}\b)", Regex::escape(word))));
    if (!removal) return false;
    const Text earlier = past_text(*code.source().timeline, removal->state + 1, page.path()).value_or(Text());
    const Text later = past_text(*code.source().timeline, removal->state, page.path()).value_or(Text());
    const auto lines = split_lines(later.view());
    const std::set<std::string_view> kept(lines.begin(), lines.end());
    const auto is_gone = [&](std::string_view line) { return !kept.contains(line); };
    return std::ranges::count_if(split_lines(earlier.view()), is_gone) <= most_lines;
  };
  return find_word(page.text().view(), word) == npos &&
         code.memory<Memory>().removals.get(word + " " + page.path(), ask);
}

using Members = std::vector<PublicMember>;

std::map<Symbol::Kind, Members> by_kind(Members members) {
  std::map<Symbol::Kind, Members> sorts;
  for (PublicMember& member : members) sorts[member.symbol.kind].push_back(std::move(member));
  return sorts;
}

class Judge {
 public:
  Judge(const Listings& listings, const Codebase& code, Ledger& ledger)
      : listings_(listings), code_(code), ledger_(ledger) {}

  // A module's classes, its functions and its values; a class's own members, and those of each base that has no entry.
  void judge_owner(const Symbol& owner, const std::string& name) {
    if (owner.kind != Symbol::Kind::type) {
      for (const auto& [kind, members] : by_kind(public_members(owner, code_))) judge_list(members, name);
      return;
    }
    judge_list(public_members(owner, code_), name);
    for (const auto& [base, members] : inherited_members(owner, code_)) {
      if (!listings_.entries.contains(base)) judge_list(members, name);
    }
  }

 private:
  void judge_list(const Members& members, std::string_view owner) {
    Siblings siblings = sort_out(members, owner);
    std::erase_if(siblings.missing,
                  [&](const PublicMember* member) { return is_in_a_file_left_out(*member, members); });
    if (!weight_needed(without_the_unlike(siblings, nullptr))) return;
    for (const PublicMember* member : siblings.listed) {
      if (const auto* entry = listings_.entry_of(*member, owner); entry->is_by_name)
        record(*member, verified(entry->place));
    }
    for (const PublicMember* member : siblings.missing) {
      const Siblings alike = without_the_unlike(siblings, member);
      if (const auto needed = weight_needed(alike)) judge_gap({*member, owner, alike, listings_, code_}, *needed);
    }
  }

  void judge_gap(const Omission& gap, int needed) {
    const PublicMember& member = gap.member;
    if (judged_.contains(member.symbol.definition)) return;
    const Place list = list_for(gap);
    const std::string evidence =
        fmt::format("the reference lists {} of the {} names like it", gap.siblings.listed.size(), gap.siblings.size());
    const bool is_cpp = member.symbol.language == Language::cpp;
    Verdict verdict = drifted("`{}` is public, and missing from the reference",
                              is_cpp ? member.name : fmt::format("{}.{}", gap.owner, member.name))
                          .because(evidence, list)
                          .fixed_by(fmt::format("Add an entry for `{}` to {}", member.name, list.file->path()));
    if (seems_forgotten(gap, needed, verdict) && !is_set_aside(member) &&
        !was_taken_from(*list.file, member.name, code_))
      record(member, std::move(verdict));
  }

  void record(const PublicMember& member, Verdict verdict) {
    if (judged_.insert(member.symbol.definition).second)
      ledger_.record(member.symbol.place, member.name, std::move(verdict));
  }

  Siblings sort_out(const Members& members, std::string_view owner) const {
    Siblings siblings;
    for (const PublicMember& member : members) {
      if (listings_.entry_of(member, owner)) {
        siblings.listed.push_back(&member);
      } else if (!listings_.cover(member)) {
        siblings.missing.push_back(&member);
      }
    }
    return siblings;
  }

  // The reference takes nothing from its file, though that offers many names, or parallel packages each have one.
  bool is_in_a_file_left_out(const PublicMember& member, const Members& members) const {
    constexpr size_t fewest_packages = 3;
    constexpr size_t fewest_names = 6;
    const auto file = name_of(member.file()->path());
    if (stem_of(file) == "__init__" || listings_.shows_a_file_named(file)) return false;
    return code_.files().named(file).size() >= fewest_packages ||
           std::cmp_greater_equal(std::ranges::count(members, member.file(), &PublicMember::file), fewest_names) ||
           (!member.symbol.parent && own_members(*member.file(), code_).size() >= fewest_names);
  }

  // The entry of a sibling from its own file, if there is one.
  Place list_for(const Omission& gap) const {
    const auto distance = [&](const PublicMember* other) {
      return std::pair(!listings_.entry_of(*other, gap.owner)->is_by_name, other->file() != gap.member.file());
    };
    return listings_.entry_of(*std::ranges::min(gap.siblings.listed, {}, distance), gap.owner)->place;
  }

  const Listings& listings_;
  const Codebase& code_;
  Ledger& ledger_;
  std::set<const Definition*> judged_;
};

void run(const Context& context, Ledger& ledger) {
  if (std::ranges::any_of(context.docs.view<Sites>().all(), writes_its_reference)) return;
  const Listings listings = read_listings(context.docs);
  Judge judge(listings, context.code, ledger);
  for (const auto& [name, entries] : listings.by_owner) {
    const File* header = context.code.files().find(name);
    const Resolution owner = header && header->language() == Language::cpp
                                 ? Resolution{.symbols = {{Symbol::Kind::module, Language::cpp, name, {header, {}}}}}
                                 : context.docs.view<ApiReference>().owner_named(name);
    if (owner.symbols.size() == 1) judge.judge_owner(owner.symbols.front(), name);
  }
}

}  // namespace

extern const Rule undocumented_api{"undocumented-api", "api", Severity::info,
                                   "A public name left out of a reference that lists its siblings", run};

}  // namespace checkdocs::rules
