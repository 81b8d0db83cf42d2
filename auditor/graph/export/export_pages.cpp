#include "base/parallel.h"
#include "code/literals.h"
#include "code/op_name.h"
#include "graph/export/export_parts.h"
#include "graph/kernels/op_claims.h"
#include "graph/names/api_reference.h"
#include "graph/names/name_claims.h"
#include "graph/names/scopes.h"
#include "graph/project/provenance.h"
#include "graph/site/destinations.h"

namespace checkdocs {
namespace {

struct Reach {
  std::string target;
  std::string_view relationship;
};

// Finds the nodes that a page leads to. It may name some that do not exist, whose edges the builder drops.
class PageReader {
 public:
  PageReader(const Docs& docs, const GraphBuilder& graph) : docs_(docs), graph_(graph), destinations_(docs, nullptr) {
    for (const auto& [id, node] : graph.nodes()) {
      const bool is_resolvable = id.starts_with("class::") || is_one_of(node.type, {"function", "module", "test"});
      if (!is_resolvable && is_distinctive(node.label)) by_label_[node.label].push_back(id);
    }
  }

  std::vector<Reach> read(const File& page) const {
    std::vector<Reach> reaches;
    for (const LinkedEntry& entry : docs_.view<ApiReference>().entries_of(page)) {
      if (entry.entry->is_marked_up()) add_symbol(entry.resolution, "documents", reaches);
    }
    const NameClaims& claims = page.facts(read_name_claims);
    for (const Mention& mention : claims.mentions()) {
      // Whatever its kind: `torch.mm` is spelled like a file.
      if (mention.text.starts_with("torch.") || mention.text.starts_with("aten.")) {
        reaches.push_back({"op::" + read_called_op(mention.text).packet(), "mentions"});
      }
      if (mention.kind == Mention::Kind::name) {
        add_name(page, mention, claims, reaches);
      } else {
        add_path(mention.path.empty() ? mention.text : mention.path, reaches);
      }
    }
    for (const Link& link : page.document().links) add_destination(destinations_.of(page, link), reaches);
    for (const Reference& reference : page.facts(read_references).all) {
      if (reference.kind != Reference::Kind::label) add_destination(destinations_.of(page, reference), reaches);
    }
    return reaches;
  }

 private:
  // A plain word in a code span is as often a parameter or a value.
  static bool is_distinctive(std::string_view name) {
    return name.size() > 1 && (name.find_first_of("_.:") != npos || std::ranges::any_of(name, is_upper));
  }

  // A member counts for its class.
  static void add_symbol(const Resolution& meaning, std::string_view relationship, std::vector<Reach>& reaches) {
    if (!meaning.found() || meaning.symbols.empty()) return;
    const Symbol& symbol = meaning.symbols.front();
    if (std::ranges::any_of(meaning.symbols, [&](const Symbol& other) { return other.name != symbol.name; })) return;
    const auto owner = before_last(symbol.name, symbol.language == Language::cpp ? "::" : ".");
    reaches.push_back({symbol.parent ? "class::" + std::string(owner) : id_of(symbol), relationship});
  }

  void add_name(const File& page, const Mention& mention, const NameClaims& claims, std::vector<Reach>& reaches) const {
    if (mention.is_suffix || (mention.form != Mention::Form::role && !is_distinctive(mention.text))) return;
    if (const auto* ids = lookup(by_label_, mention.text)) {
      for (const auto& id : *ids) reaches.push_back({id, "mentions"});
    }
    // A lone name in a code block is as likely the example's own.
    if (mention.form == Mention::Form::code && is_identifier(mention.text) && !mention.is_called) return;
    const Scope scope = docs_.view<Scopes>().at(page, claims.block_of(mention));
    add_symbol(docs_.code().view<Resolver>().resolve(mention.text, scope), "mentions", reaches);
  }

  void add_path(std::string_view path, std::vector<Reach>& reaches) const {
    const File* file = docs_.files().find(path);
    if (const auto paths = docs_.files().ending_with(path); !file && paths.size() == 1) {
      file = docs_.files().find(paths.front());
    }
    if (file) reaches.push_back({graph_.id_of(*file), "mentions"});
  }

  void add_destination(const Destination& destination, std::vector<Reach>& reaches) const {
    if (destination.file && !destination.linked) reaches.push_back({graph_.id_of(*destination.file), "links_to"});
  }

  const Docs& docs_;
  const GraphBuilder& graph_;
  Destinations destinations_;
  StringMap<std::vector<std::string>> by_label_;  // the nodes that the resolver does not know
};

}  // namespace

void export_pages(const Docs& docs, GraphBuilder& graph) {
  std::vector<const File*> pages = docs.pages();
  std::erase_if(pages, [](const File* page) { return page->language() == Language::svg || is_specimen(*page); });
  const PageReader reader(docs, graph);
  const auto reaches = parallel_map(pages, [&](const File* page) { return reader.read(*page); });
  for (size_t index = 0; index < pages.size(); ++index) {
    const std::string& id = graph.add_file(*pages[index]);
    for (const auto& [target, relationship] : reaches[index]) graph.add_edge(id, target, relationship);
  }
  for (const OpClaim& claim : docs.view<OpClaims>().all()) {
    if (claim.op) graph.add_edge(graph.id_of(*claim.place.file), id_of(*claim.op), "documents");
  }
}

}  // namespace checkdocs
