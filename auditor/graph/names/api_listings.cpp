#include "graph/names/api_listings.h"

#include <fmt/format.h>

#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/declarators.h"
#include "code/definitions.h"
#include "graph/project/page_subject.h"
#include "graph/site/sites.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

// The text that picks an entry's members: an option of autodoc, or a list in the settings of mkdocstrings.
std::string_view chosen_members(const Block& block) {
  static const Regex setting(R"((?m)^\s*members: *(\[[^\]]+\]|(?:\n\s*(?:- |#).*)+))");
  if (block.name == "mkdocstrings") return setting.find(block.text.view())[1];
  const Excerpt* members = block.option("members");
  return members ? members->view() : std::string_view();
}

bool pulls_in_members(const LinkedEntry& linked, const Docs& docs) {
  static const Regex none(R"((?m)^\s*members: *(false|False|no|\[\]) *$)");
  static const Regex by_default(R"(autodoc_default_\w+[^#]*?["' (]members["'=])");
  const Block& block = linked.block();
  if (linked.entry->form != ApiEntry::Form::generated || !chosen_members(block).empty()) return false;
  if (block.name == "mkdocstrings") return !none.is_in(block.text.view());
  if (block.option("members") || block.option("no-members")) return block.option("members") != nullptr;
  if (block.name == "autosummary") return linked.resolution.symbols.front().kind == Symbol::Kind::module;
  const Site* site = docs.view<Sites>().of(linked.page->path());
  return site && site->config && by_default.is_in(site->config->text().view());
}

// Without `__all__`, autodoc passes over what a module imports, unless it is told otherwise.
bool is_passed_over(const PublicMember& member, const Symbol& owner, const LinkedEntry& linked, const Docs& docs) {
  if (linked.block().name != "automodule" || !owner.place || member.file() == owner.place.file) return false;
  const auto text = owner.place.file->text().view();
  const Site* site = docs.view<Sites>().of(linked.page->path());
  return !member.symbol.definition->is_bound && !contains(text, "__all__") && !contains(text, "__module__") &&
         !contains(text, "\n__doc__ ") && !linked.block().option("imported-members") && site && site->config &&
         !contains(site->config->text().view(), "imported-members");
}

// A docstring that autodoc shows may itself be the list of its module's or class's members.
StringMap<Place> listed_in_docstring(const Symbol& symbol) {
  static const Regex line(R"((?m)^[ \t]*(?:\.\. auto\w+::)?[ \t]~?(?:\w+\.)*(\w+)(?: +-.*)?$)");
  StringMap<Place> listed;
  if (!symbol.definition || !symbol.place) return listed;
  const Text& text = symbol.place.file->text();
  const auto doc = text.slice(symbol.definition->doc);
  if (!contains(doc, ".. auto")) return listed;
  for (const Match& match : line.find_all(doc))
    listed.emplace(match[1], Place{symbol.place.file, text.span_of(match[1])});
  return listed;
}

void add_source(const File& file, Listings& listings) { listings.sources[name_of(file.path())].insert(file.path()); }

void add_definition(const Symbol& symbol, const Listings::Entry& entry, Listings& listings) {
  const auto [known, is_new] = listings.entries.emplace(symbol.definition, entry);
  if (!is_new && !known->second.is_by_name) known->second = entry;
  if (symbol.place) add_source(*symbol.place.file, listings);
}

// mkdocstrings shows all of each submodule that is among a package's members.
void add_submodules(const Block& block, const File& package, const Files& files, Listings& listings) {
  static const Regex all(R"(show_submodules: *[Tt]rue)");
  const auto chosen = chosen_members(block);
  const bool takes_all = all.is_in(block.text.view());
  if (stem_of(package.path()) != "__init__" || (chosen.empty() && !takes_all)) return;
  const auto folder = folder_of(package.path());
  for (const File* file : files.under(folder)) {
    const auto below = trim(std::string_view(file->path()).substr(folder.size()), "/");
    if (takes_all || find_word(chosen, stem_of(before(below, "/"))) != npos) listings.wholes.insert(file->path());
  }
}

// A list of members may name what its owner inherits, or has in some way that is not seen.
void add_other_choices(std::string_view chosen, const std::vector<PublicMember>& own, Listings& listings) {
  static const Regex word(R"(\w+)");
  for (const Match& match : word.find_all(chosen)) {
    if (std::ranges::find(own, match[0], &PublicMember::name) == own.end()) listings.titled.emplace(match[0]);
  }
}

bool pulls_in_inherited(const LinkedEntry& linked, const Docs& docs) {
  static const Regex setting(R"(inherited[-_]members(["']| *: *[Tt]rue))");
  const Site* site = docs.view<Sites>().of(linked.page->path());
  return linked.block().option("inherited-members") || setting.is_in(linked.block().text.view()) ||
         (site && site->config && setting.is_in(site->config->text().view()));
}

void add_members(const LinkedEntry& linked, const Symbol& owner, const Docs& docs, Listings& listings) {
  // A docstring that is computed may list anything.
  const bool takes_all = pulls_in_members(linked, docs) || (owner.kind == Symbol::Kind::module && owner.place &&
                                                            contains(owner.place.file->text().view(), "\n__doc__ "));
  if (owner.kind == Symbol::Kind::module && owner.place) {
    if (takes_all) listings.wholes.insert(owner.place.file->path());
    if (linked.block().name == "mkdocstrings")
      add_submodules(linked.block(), *owner.place.file, docs.files(), listings);
  }
  const auto chosen = chosen_members(linked.block());
  const auto in_docstring = listed_in_docstring(owner);
  if (!takes_all && chosen.empty() && in_docstring.empty()) return;
  const std::string name = linked.owner.empty()
                               ? std::string(linked.entry->name())
                               : fmt::format("{}.{}", linked.owner, after_last(linked.entry->name(), "."));
  const auto own = public_members(owner, docs.code());
  add_other_choices(chosen, own, listings);
  for (const PublicMember& member : own) {
    const Place* line = lookup(in_docstring, member.name);
    const bool is_by_name = line || find_word(chosen, member.name) != npos;
    const Listings::Entry entry{line ? *line : linked.place(), is_by_name};
    if (is_by_name) listings.by_owner[name].emplace(member.name, entry);
    if (is_by_name || (takes_all && !is_passed_over(member, owner, linked, docs)))
      add_definition(member.symbol, entry, listings);
  }
  if (!takes_all || owner.kind != Symbol::Kind::type || !pulls_in_inherited(linked, docs)) return;
  for (const auto& [base, members] : inherited_members(owner, docs.code())) {
    for (const PublicMember& member : members) add_definition(member.symbol, {linked.place(), false}, listings);
  }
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

// A header's names are listed one by one, unless Doxygen is asked for all of a file, a namespace or a group.
void add_cpp_entry(const LinkedEntry& linked, Listings& listings) {
  const std::string name(after_last(without_template_arguments(linked.entry->name()), "::"));
  listings.titled.insert(name);
  if (is_one_of(linked.entry->kind, {"file", "namespace", "group"})) listings.wholes.insert(name);
  if (!linked.entry->is_marked_up()) return;
  for (const Symbol& symbol : linked.resolution.symbols) {
    if (symbol.parent || !symbol.place || symbol.place.file->role() != Role::product) continue;
    const std::string& path = symbol.place.file->path();
    if (!contains(suffix_of(path), 'h') || contains(path, "detail")) continue;
    listings.by_owner[path].emplace(name, Listings::Entry{linked.place()});
    add_source(*symbol.place.file, listings);
  }
}

void add_entry(const LinkedEntry& linked, const Docs& docs, Listings& listings) {
  const auto& symbols = linked.resolution.symbols;
  if (linked.entry->language == Language::cpp || (!symbols.empty() && symbols.front().language == Language::cpp))
    return add_cpp_entry(linked, listings);
  const bool is_linked = linked.entry->is_marked_up() && linked.resolution.found();
  if (!is_linked) listings.titled.emplace(after_last(linked.entry->name(), "."));
  listings.titled.emplace(after_last(linked.owner, "."));  // its members' entries introduce it
  if (!linked.resolution.found()) return;
  const Listings::Entry entry{linked.place()};
  const auto list_under = [&](std::string_view owner) {
    if (!owner.empty()) listings.by_owner[std::string(owner)].emplace(after_last(linked.entry->name(), "."), entry);
  };
  if (linked.entry->kind != "module") list_under(linked.owner);
  // A reference that is written by hand gives each function a heading.
  if (linked.entry->form == ApiEntry::Form::heading && linked.owner.empty() && linked.is_exact)
    list_under(before_last(linked.entry->name(), "."));
  list_under(offering_package(linked, docs));
  // The second names the bases whose members are not wanted.
  for (const auto* option : {"exclude-members", "inherited-members"}) {
    const Excerpt* excluded = linked.block().option(option);
    for (const auto name : split(excluded ? excluded->view() : "", ",")) listings.titled.emplace(trim(name));
  }
  for (const Symbol& symbol : linked.resolution.symbols) {
    add_definition(symbol, entry, listings);
    add_members(linked, symbol, docs, listings);
  }
}

// A package offers names whose entries stand under their own modules.
void add_packages(const Codebase& code, Listings& listings) {
  std::set<std::string> above;
  for (const auto& [owner, names] : listings.by_owner) {
    for (auto name = before_last(owner, "."); !name.empty(); name = before_last(name, ".")) above.emplace(name);
  }
  for (const std::string& name : above) {
    const Resolution package = code.view<Resolver>().import(name);
    const Place place = package.found() ? package.symbols.front().place : Place();
    if (place && stem_of(place.file->path()) == "__init__" && !contains(name, "._")) listings.by_owner[name];
  }
}

// The code in a heading, and code that opens a block as a signature does: not as the subject of a sentence.
std::vector<std::string_view> introduced_by(const Block& block) {
  static const Regex sentence(R"(^\s*[A-Za-z,])");
  std::vector<std::string_view> names;
  for (const Inline& mark : block.inlines) {
    if (mark.kind != Inline::Kind::code) continue;
    const auto code = block.text.view(mark.range);
    const auto rest = block.text.view().substr(mark.range.end);
    const bool is_signature = mark.range.begin == 0 && code.find_first_of(".(") != npos && !sentence.is_in(rest);
    if (block.kind == Block::Kind::heading || is_signature) names.push_back(code);
  }
  return names;
}

// A heading introduces a name, and so does any directive that is given it: it may be the site's own kind of entry.
void add_titles(const Block& block, bool has_entries, Listings& listings) {
  const auto add = [&](std::string_view text) { listings.titled.emplace(after_last(trim(before(text, "(")), ".")); };
  for (const auto name : introduced_by(block)) add(name);
  if (block.kind == Block::Kind::heading) {
    add(block.text.view());
    listings.headings.insert(join(name_parts(block.text.view()), ""));
  }
  // An entry that is commented out is not wanted.
  static const Regex entry(R"((?:auto\w+::|:::) +([\w.]+))");
  for (const Match& match : entry.find_all(block.kind == Block::Kind::comment ? block.text.view() : ""))
    listings.titled.emplace(after_last(match[1], "."));
  static const Regex struck_line(R"((?m)^\s*(?:\.\.|#) +([\w.]+)$)");
  for (const Match& match : struck_line.find_all(block.name == "autosummary" ? block.text.view() : "")) add(match[1]);
  if (block.kind != Block::Kind::directive || has_entries) return;
  add(block.argument.view());
  for (const Option& option : block.options) add(option.value.view());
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
    // The page of a class called `History` only looks like a record.
    const auto is_generated = [](const LinkedEntry& one) { return one.entry->form == ApiEntry::Form::generated; };
    const auto is_marked_up = [](const LinkedEntry& one) { return one.entry->is_marked_up(); };
    const bool is_record = is_record_page(page->path(), page->document());
    if (is_record && std::ranges::none_of(reference.entries_of(*page), is_generated)) {
      listings.records.push_back(page);
      continue;
    }
    if (!is_record && !is_contributor_page(*page)) listings.pages.push_back(page);
    if (std::ranges::any_of(reference.entries_of(*page), is_marked_up)) listings.references.push_back(page);
    std::set<const Block*> with_entries;
    for (const LinkedEntry& linked : reference.entries_of(*page)) {
      add_entry(linked, docs, listings);
      with_entries.insert(&linked.block());
    }
    for (const Block& block : page->document().blocks) add_titles(block, with_entries.contains(&block), listings);
  }
  add_packages(docs.code(), listings);
  return listings;
}

bool writes_its_reference(const Site& site) {
  static const Regex generator(R"((?m)^[^#\n]*(\bautoapi_dirs\b|\bautodoc2_packages\b|apidoc\b|automodapi\b|)"
                               R"(\bapi-autonav\b|\bgen_ref\w*\.py|\bshow_submodules: *[Tt]rue))");
  return site.config && generator.is_in(site.config->text().view());
}

const Listings::Entry* Listings::entry_of(const PublicMember& member, std::string_view owner) const {
  const auto* names = lookup(by_owner, member.symbol.language == Language::cpp ? member.file()->path() : owner);
  const Listings::Entry* here = names ? lookup(*names, member.name) : nullptr;
  return here ? here : lookup(entries, member.symbol.definition);
}

bool Listings::shows(const File& file) const {
  const auto* paths = lookup(sources, name_of(file.path()));
  return paths && paths->contains(file.path());
}

bool Listings::has_namesake(const PublicMember& member) const {
  const auto is_namesake = [&](const std::string& base) { return after_last(base, ".") == member.name; };
  return std::ranges::any_of(member.symbol.definition->bases, is_namesake) ||
         std::ranges::any_of(by_owner, [&](const auto& owner) { return owner.second.contains(member.name); });
}

bool Listings::cover(const PublicMember& member) const {
  if (titled.contains(member.name) || wholes.contains(member.symbol.place.file->path())) return true;
  if (member.symbol.language == Language::cpp) {
    const File& header = *member.symbol.place.file;
    return std::ranges::any_of(wholes, [&](const std::string& whole) {
      return header.path().ends_with(whole) || find_word(header.text().view(), whole) != npos;
    });
  }
  // A guide's heading spells a class out in words: "Token auth", or "Token authentication", for `TokenAuth`.
  const auto words = name_parts(member.name);
  if (member.symbol.kind != Symbol::Kind::type || !is_upper(member.name.front()) || words.size() < 2) return false;
  const std::string spelling = join(words, "");
  const auto heading = headings.lower_bound(spelling);
  return heading != headings.end() && heading->starts_with(spelling);
}

}  // namespace checkdocs
