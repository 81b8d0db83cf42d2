#include "graph/names/api_listings.h"

#include <fmt/format.h>

#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/site/sites.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

bool pulls_in_members(const LinkedEntry& linked, const Docs& docs) {
  const Block& block = linked.block();
  if (linked.entry->form != ApiEntry::Form::generated) return false;
  if (const Excerpt* members = block.option("members")) return members->empty() || block.name == "mkdocstrings";
  if (block.name == "autosummary") return linked.resolution.symbols.front().kind == Symbol::Kind::module;
  const Site* site = docs.view<Sites>().of(linked.page->path());
  return block.name == "mkdocstrings" ||
         (site && site->config && contains(site->config->text().view(), "autodoc_default"));
}

// A package's list may give each name with its module, as in `io.load`, though the package offers it too.
std::string_view offering_package(const LinkedEntry& linked, const Docs& docs) {
  const auto name = linked.entry->name();
  const auto package = before_last(linked.owner, ".");
  if (linked.block().name != "autosummary" || std::ranges::count(name, '.') != 1 || package.empty()) return {};
  const Resolution offered = docs.code().view<Resolver>().resolve(fmt::format("{}.{}", package, after_last(name, ".")));
  return offered.found() && offered.symbols.front().definition == linked.resolution.symbols.front().definition ? package
                                                                                                               : "";
}

void add_entry(const LinkedEntry& linked, const Docs& docs, Listings& listings) {
  const bool is_linked = linked.entry->is_marked_up() && linked.resolution.found();
  if (!is_linked) listings.titled.emplace(after_last(linked.entry->name(), "."));
  listings.titled.emplace(after_last(linked.owner, "."));  // its members' entries introduce it
  if (!linked.resolution.found() || linked.resolution.symbols.front().language != Language::python) return;
  if (!linked.owner.empty() && linked.entry->kind != "module") listings.by_owner[linked.owner].push_back(&linked);
  if (const auto package = offering_package(linked, docs); !package.empty())
    listings.by_owner[std::string(package)].push_back(&linked);
  const Excerpt* listed = linked.block().option("members");
  const Excerpt* excluded = linked.block().option("exclude-members");
  const bool takes_all = pulls_in_members(linked, docs);
  for (const Symbol& symbol : linked.resolution.symbols) {
    listings.documented.insert(symbol.definition);
    if (symbol.place) listings.sources.insert(name_of(symbol.place.file->path()));
    if (!takes_all && !listed && !excluded) continue;
    for (const PublicMember& member : public_members(symbol, docs.code())) {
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
  if (block.kind == Block::Kind::heading) {
    add(block.text);
    listings.headings.insert(join(name_parts(block.text.view()), ""));
  }
  if (block.kind != Block::Kind::directive || has_entries) return;
  add(block.argument);
  for (const Option& option : block.options) add(option.value);
}

}  // namespace

Listings read_listings(const Docs& docs) {
  const auto& reference = docs.view<ApiReference>();
  const auto& pages = docs.pages();
  parallel_for(pages.size(), [&](size_t index) { reference.entries_of(*pages[index]); });
  Listings listings;
  // What a site's settings name in full, its keepers have thought about: they exempt it from some check.
  static const Regex dotted(R"(\w\.(\w+)["']?\s*[,)\n])");
  for (const Site& site : docs.view<Sites>().all()) {
    for (const Match& match : dotted.find_all(site.config ? site.config->text().view() : ""))
      listings.titled.emplace(match[1]);
  }
  for (const File* page : pages) {
    if (is_record_page(page->path(), page->document())) continue;
    listings.pages.push_back(page);
    std::set<const Block*> with_entries;
    for (const LinkedEntry& linked : reference.entries_of(*page)) {
      add_entry(linked, docs, listings);
      with_entries.insert(&linked.block());
    }
    for (const Block& block : page->document().blocks) add_titles(block, with_entries.contains(&block), listings);
  }
  return listings;
}

bool Listings::cover(const PublicMember& member) const {
  if (documented.contains(member.symbol.definition) || titled.contains(member.name)) return true;
  // A guide's heading spells a class out in words: "Token auth", or "Token authentication", for `TokenAuth`.
  const auto words = name_parts(member.name);
  if (member.symbol.kind != Symbol::Kind::type || words.size() < 2) return false;
  const std::string spelling = join(words, "");
  const auto heading = headings.lower_bound(spelling);
  return heading != headings.end() && heading->starts_with(spelling);
}

}  // namespace checkdocs
