// A public name that is left out of a reference which lists its siblings.

#include <map>
#include <set>

#include "base/parallel.h"
#include "base/path.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "graph/names/api_reference.h"
#include "graph/names/public_api.h"
#include "graph/site/sites.h"
#include "prose/stance.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

constexpr size_t fewest_siblings = 2;

// What the references list, and what they leave to autodoc.
struct Listings {
  std::vector<const File*> pages;  // about the present
  std::map<std::string, std::vector<const LinkedEntry*>> by_owner;
  std::set<const Definition*> documented;
  std::set<std::string_view> sources;         // the names of the files that define what has an entry
  std::set<std::string, std::less<>> titled;  // names that have a heading or a list entry, under whatever owner
};

bool pulls_in_members(const LinkedEntry& linked, const Docs& docs) {
  const Block& block = linked.block();
  if (linked.entry->form != ApiEntry::Form::generated) return false;
  if (const Excerpt* members = block.option("members")) return members->empty() || block.name == "mkdocstrings";
  if (block.name == "autosummary") return linked.resolution.symbols.front().kind == Symbol::Kind::module;
  const Site* site = docs.view<Sites>().of(linked.page->path());
  return block.name == "mkdocstrings" ||
         (site && site->config && contains(site->config->text().view(), "autodoc_default"));
}

void add_entry(const LinkedEntry& linked, const Context& context, Listings& listings) {
  const bool is_linked = linked.entry->is_marked_up() && linked.resolution.found();
  if (!is_linked) listings.titled.emplace(after_last(linked.entry->name(), "."));
  listings.titled.emplace(after_last(linked.owner, "."));  // its members' entries introduce it
  if (!linked.resolution.found() || linked.resolution.symbols.front().language != Language::python) return;
  if (!linked.owner.empty() && linked.entry->kind != "module") listings.by_owner[linked.owner].push_back(&linked);
  const Excerpt* listed = linked.block().option("members");
  const Excerpt* excluded = linked.block().option("exclude-members");
  const bool takes_all = pulls_in_members(linked, context.docs);
  for (const Symbol& symbol : linked.resolution.symbols) {
    listings.documented.insert(symbol.definition);
    if (symbol.place) listings.sources.insert(name_of(symbol.place.file->path()));
    if (!takes_all && !listed && !excluded) continue;
    for (const PublicMember& member : public_members(symbol, context.code)) {
      const auto is_in = [&](const Excerpt* list) { return list && find_word(list->view(), member.name) != npos; };
      if (takes_all || is_in(listed) || is_in(excluded)) listings.documented.insert(member.symbol.definition);
    }
  }
}

// A heading introduces a name, and so does any directive that is given it: it may be the site's own kind of entry.
void add_titles(const Block& block, bool has_entries, Listings& listings) {
  const auto add = [&](const Excerpt& text) {
    listings.titled.emplace(after_last(trim(before(text.view(), "(")), "."));
  };
  if (block.kind == Block::Kind::heading) add(block.text);
  if (block.kind != Block::Kind::directive || has_entries) return;
  add(block.argument);
  for (const Option& option : block.options) add(option.value);
}

Listings read_listings(const Context& context) {
  const auto& reference = context.docs.view<ApiReference>();
  const auto& pages = context.docs.pages();
  parallel_for(pages.size(), [&](size_t index) { reference.entries_of(*pages[index]); });
  Listings listings;
  for (const File* page : pages) {
    if (is_record_page(page->path(), page->document())) continue;
    listings.pages.push_back(page);
    std::set<const Block*> with_entries;
    for (const LinkedEntry& linked : reference.entries_of(*page)) {
      add_entry(linked, context, listings);
      with_entries.insert(&linked.block());
    }
    for (const Block& block : page->document().blocks) add_titles(block, with_entries.contains(&block), listings);
  }
  return listings;
}

// Names of one sort, as a reference treats them. The helpers among them are left out.
struct Siblings {
  std::vector<const PublicMember*> listed;
  std::vector<const PublicMember*> missing;

  size_t size() const { return listed.size() + missing.size(); }
  bool lists(size_t fewest, size_t percent) const {
    return listed.size() >= fewest && listed.size() * 100 >= percent * size();
  }
  bool most_listed(bool (*have)(const Symbol&)) const {
    const auto count = std::ranges::count_if(listed, have, &PublicMember::symbol);
    return 2 * static_cast<size_t>(count) > listed.size();
  }
};

bool has_docstring(const Symbol& symbol) { return !is_blank(symbol.place.file->text().slice(symbol.definition->doc)); }

// How many signs it takes that a name is for users: the nearer its list is to complete, the likelier a gap is an
// oversight. Nothing if the list is only a selection.
std::optional<size_t> signs_needed(const Siblings& siblings) {
  constexpr size_t most_gaps_in_a_short_list = 4;
  if (siblings.listed.empty()) return std::nullopt;
  const Symbol& first = siblings.listed.front()->symbol;
  // No function is bound by accident, whereas a class is often exported only to be named in a signature.
  const bool is_whole = first.definition->is_bound ? siblings.lists(fewest_siblings, 50) : siblings.lists(20, 90);
  if (is_whole && first.kind != Symbol::Kind::type) return 1;
  if (siblings.lists(4, 75)) return 2;
  if (siblings.lists(fewest_siblings, 60) && siblings.missing.size() <= most_gaps_in_a_short_list) return 3;
  return std::nullopt;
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
    const auto needed = signs_needed(siblings);
    if (!needed) return;
    const auto record = [&](const PublicMember& member, Verdict verdict) {
      if (judged.insert(member.symbol.definition).second)
        ledger.record(member.symbol.place, member.name, std::move(verdict));
    };
    for (const PublicMember* member : siblings.listed) record(*member, verified(entries_.at(member->name)));
    const bool are_described = siblings.most_listed(has_full_docstring);
    for (const PublicMember* member : siblings.missing) {
      const bool is_odd_one_out =
          are_described && !member->symbol.definition->is_bound && !has_full_docstring(member->symbol);
      if (auto verdict = judge_gap(*member, siblings, *needed + (is_odd_one_out ? 1 : 0)))
        record(*member, std::move(*verdict));
    }
  }

 private:
  Siblings sort_out(const std::vector<PublicMember>& members) const {
    Siblings siblings;
    for (const PublicMember& member : members) {
      if (entries_.contains(member.name)) {
        siblings.listed.push_back(&member);
      } else if (!listings_.documented.contains(member.symbol.definition) && !listings_.titled.contains(member.name) &&
                 !is_auxiliary(member, members) && !is_left_out_everywhere(member)) {
        siblings.missing.push_back(&member);
      }
    }
    if (siblings.most_listed(has_docstring))
      std::erase_if(siblings.missing, [](const PublicMember* member) { return !has_docstring(member->symbol); });
    return siblings;
  }

  // Parallel packages each have a file of this name, and the reference takes nothing from any of them.
  bool is_left_out_everywhere(const PublicMember& member) const {
    constexpr size_t fewest_packages = 3;
    const auto file = name_of(member.symbol.place.file->path());
    return stem_of(file) != "__init__" && !listings_.sources.contains(file) &&
           code_.files().named(file).size() >= fewest_packages;
  }

  std::optional<Verdict> judge_gap(const PublicMember& member, const Siblings& siblings, size_t needed) const {
    const auto& listed = siblings.listed;
    const auto neighbour = std::ranges::find(listed, member.symbol.place.file,
                                             [](const PublicMember* other) { return other->symbol.place.file; });
    const Place list = entries_.at((neighbour == listed.end() ? listed.front() : *neighbour)->name);
    Verdict verdict =
        drifted("`{}.{}` is public, and missing from the reference", owner_, member.name)
            .because(fmt::format("the reference lists {} of the {} names like it", listed.size(), siblings.size()),
                     list)
            .fixed_by(fmt::format("Add an entry for `{}` to {}", member.name, list.file->path()));
    const auto signs = [&] { return verdict.evidence.size() - 1; };
    if (member.is_declared) verdict.because("it is exported by name");
    if (has_full_docstring(member.symbol)) verdict.because("its docstring is written for a reference");
    if (signs() < needed && is_only_for_users(member, code_)) verdict.because("the project itself never uses it");
    if (const Place use = signs() + 1 == needed ? use_in_docs(member.name) : Place())
      verdict.because("the docs use it", use);
    return signs() >= needed ? std::optional(std::move(verdict)) : std::nullopt;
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
};

// A module's classes, its functions and its values; a class's own members, and those of each base that has no entry.
std::vector<std::vector<PublicMember>> sorts_of(const Symbol& owner, const Listings& listings, const Codebase& code) {
  std::map<Symbol::Kind, std::vector<PublicMember>> by_kind;
  for (PublicMember& member : public_members(owner, code)) {
    by_kind[owner.kind == Symbol::Kind::type ? Symbol::Kind::function : member.symbol.kind].push_back(
        std::move(member));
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
  const Listings listings = read_listings(context);
  std::set<const Definition*> judged;
  for (const auto& [name, entries] : listings.by_owner) {
    const Resolution owner =
        entries.size() < fewest_siblings ? Resolution() : context.docs.view<ApiReference>().owner_named(name);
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
