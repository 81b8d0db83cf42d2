// A public name that is left out of a reference which lists its siblings.

#include <map>
#include <set>

#include "base/parallel.h"
#include "code/definitions.h"
#include "graph/names/api_reference.h"
#include "graph/names/public_api.h"
#include "graph/site/sites.h"
#include "graph/word_index.h"
#include "prose/stance.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

// A list that has fewer of an owner's names is a selection, not a reference.
constexpr size_t fewest_siblings = 2;
constexpr double least_share = 0.6;
constexpr double least_share_of_bound = 0.5;  // nothing is bound by accident

// What the references list, and what they leave to autodoc.
struct Listings {
  std::map<std::string, std::vector<const LinkedEntry*>> by_owner;
  std::set<const Definition*> documented;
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
    if (!takes_all && !listed && !excluded) continue;
    for (const auto& [name, member] : public_members(symbol, context.code)) {
      const auto is_in = [&](const Excerpt* list) { return list && find_word(list->view(), name) != npos; };
      if (takes_all || is_in(listed) || is_in(excluded)) listings.documented.insert(member.definition);
    }
  }
}

Listings read_listings(const Context& context) {
  const auto& reference = context.docs.view<ApiReference>();
  const auto& pages = context.docs.pages();
  parallel_for(pages.size(), [&](size_t index) { reference.entries_of(*pages[index]); });
  Listings listings;
  for (const File* page : pages) {
    if (is_record_page(page->path(), page->document())) continue;
    for (const LinkedEntry& linked : reference.entries_of(*page)) add_entry(linked, context, listings);
    for (const Block& block : page->document().blocks) {
      if (block.kind == Block::Kind::heading) listings.titled.emplace(before(block.text.view(), "("));
    }
  }
  return listings;
}

// Siblings are of one sort: an owner's classes, its functions or its constants; a class's members are all one.
// A class that its own module uses, and that only tests name besides, is a part of that module's workings.
bool is_only_used_at_home(const PublicMember& member, const Codebase& code) {
  const File& home = *member.symbol.place.file;
  const auto text = home.text().view();
  if (member.symbol.kind != Symbol::Kind::type || member.symbol.definition->is_bound || contains(text, "__all__") ||
      find_word(text, member.name, find_word(text, member.name) + 1) == npos) {
    return false;
  }
  return std::ranges::all_of(code.view<WordIndex>().files_with(member.name),
                             [&](const File* file) { return file == &home || file->role() == Role::test; });
}

void judge_siblings(std::vector<PublicMember> siblings, const std::string& owner, const Listings& listings,
                    std::set<const Definition*>& judged, const Codebase& code, Ledger& ledger) {
  const auto& entries = listings.by_owner.at(owner);
  const auto entry_of = [&](const PublicMember& member) {
    return std::find_if(entries.begin(), entries.end(),
                        [&](const LinkedEntry* one) { return after_last(one->entry->name(), ".") == member.name; });
  };
  const auto is_listed = [&](const PublicMember& member) { return entry_of(member) != entries.end(); };
  const auto listed = static_cast<size_t>(std::count_if(siblings.begin(), siblings.end(), is_listed));
  // Where the listed ones have docstrings, one without is a helper.
  const auto is_bare = [](const PublicMember& member) { return member.symbol.definition->doc.empty(); };
  const auto is_listed_and_bare = [&](const PublicMember& member) { return is_bare(member) && is_listed(member); };
  if (static_cast<size_t>(std::count_if(siblings.begin(), siblings.end(), is_listed_and_bare)) * 2 < listed) {
    std::erase_if(siblings, [&](const PublicMember& member) { return is_bare(member) && !is_listed(member); });
  }
  const double share = listed > 0 && siblings.front().symbol.definition->is_bound ? least_share_of_bound : least_share;
  if (listed < fewest_siblings || static_cast<double>(listed) < share * static_cast<double>(siblings.size())) return;
  for (const PublicMember& member : siblings) {
    if (!judged.insert(member.symbol.definition).second) continue;
    if (is_listed(member) || listings.documented.contains(member.symbol.definition) ||
        listings.titled.contains(member.name)) {
      ledger.record(member.symbol.place, member.name,
                    verified(is_listed(member) ? (*entry_of(member))->place() : Place()));
      continue;
    }
    if (is_only_used_at_home(member, code)) continue;
    auto nearest = std::find_if(siblings.begin(), siblings.end(), [&](const PublicMember& other) {
      return other.symbol.place.file == member.symbol.place.file && is_listed(other);
    });
    if (nearest == siblings.end()) nearest = std::find_if(siblings.begin(), siblings.end(), is_listed);
    const Place list = (*entry_of(*nearest))->place();
    ledger.record(
        member.symbol.place, member.name,
        drifted("`{}.{}` is public, and missing from the reference", owner, member.name)
            .because(fmt::format("the reference lists {} of its {} siblings", listed, siblings.size() - 1), list)
            .fixed_by(fmt::format("Add an entry for `{}` to {}", member.name, list.file->path())));
  }
}

void run(const Context& context, Ledger& ledger) {
  const Listings listings = read_listings(context);
  std::set<const Definition*> judged;
  for (const auto& [name, entries] : listings.by_owner) {
    const Resolution owner =
        entries.size() < fewest_siblings ? Resolution() : context.docs.view<ApiReference>().owner_named(name);
    if (owner.symbols.size() != 1) continue;
    std::map<Symbol::Kind, std::vector<PublicMember>> sorts;
    for (PublicMember& member : public_members(owner.symbols.front(), context.code)) {
      const bool is_class = owner.symbols.front().kind == Symbol::Kind::type;
      sorts[is_class ? Symbol::Kind::function : member.symbol.kind].push_back(std::move(member));
    }
    for (auto& [sort, siblings] : sorts)
      judge_siblings(std::move(siblings), name, listings, judged, context.code, ledger);
  }
}

}  // namespace

extern const Rule undocumented_api{"undocumented-api", "api", Severity::info,
                                   "A public name left out of a reference that lists its siblings", run};

}  // namespace checkdocs::rules
