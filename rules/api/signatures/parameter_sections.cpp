// A list or a table of parameters, under a heading that names one of our Python functions or classes.
#include "base/regex.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/resolver/additions.h"
#include "graph/resolver/keywords.h"
#include "rules/api/signatures/parameter_lists.h"

namespace checkdocs::rules {
namespace {

bool is_label(const Block* block) {
  static const Regex label(R"((?i)\W*(constructor |keyword |optional |required )?(param(eter)?s?|arg(ument)?s?)\W*)");
  return block && block->is_prose() && label.is_all_of(block->text.view());
}

// The block whose text starts each item of a list, or each row of a table, of parameters.
std::vector<const Block*> entries_of(const Block& holder, const Document& document) {
  const BlockId id = document.id_of(holder);
  std::vector<const Block*> entries;
  bool is_labelled = is_label(document.at(id - 1));
  for (const Block* part : document.children(holder)) {
    const Block* first = document.at(document.id_of(*part) + 1);
    if (!first || !first->is_prose() || first->parent != document.id_of(*part)) continue;
    if (part->kind == Block::Kind::row && part->level == 1) {
      is_labelled |= is_label(first);
    } else {
      entries.push_back(first);
    }
  }
  return is_labelled ? entries : std::vector<const Block*>();
}

struct Listing {
  Documented documented;
  std::vector<Place> places;
};

Listing listing_of(const Block& holder, const File& page) {
  static const Regex entry(R"(^([a-z_]\w*)(?:$| ?[(:=]| [-–—] ))");
  Listing listing;
  for (const Block* block : entries_of(holder, page.document())) {
    const auto name = entry.find(block->text.view())[1];
    if (name.empty() || is_remark(name) || is_one_of(name, {"args", "kwargs"})) continue;
    listing.documented.push_back({name});
    listing.places.push_back({&page, block->text.source(name)});
  }
  return listing;
}

Resolution callable_above(const Block& holder, const PageJudge& judge) {
  static const Regex title(R"((?:(?:async )?def |class )?([A-Za-z_][\w.]*)(?:\(.*)?)");
  const Document& document = judge.page.document();
  const Block* heading = document.at(holder.section);
  if (is_label(heading)) heading = document.at(heading->section);
  const auto name = heading ? title.match(trim(heading->text.view()))[1] : "";
  if (name.empty()) return {};
  for (const LinkedEntry& linked : judge.context.docs.view<ApiReference>().entries_of(judge.page)) {
    if (&linked.block() == heading && linked.is_exact) return linked.resolution;
  }
  const bool is_telling = contains(name, '.') || is_distinctive(name, judge.context);
  return is_telling ? judge.resolver().resolve(name, {.language = Language::python}) : Resolution();
}

void judge_listing(const Listing& listing, const Symbol& symbol, const PageJudge& judge) {
  const auto signatures = judge.resolver().signatures(symbol);
  const auto signature = signatures.size() == 1 ? signatures.front() : declared_signature(symbol);
  if (!signature || signatures.size() > 1) return;
  std::vector<std::string_view> names;
  for (const DocumentedParameter& entry : listing.documented) names.push_back(entry.name);
  const auto is_real = [&](std::string_view name) { return find_parameter(signature->parameters, name) != nullptr; };
  // A list of which most is strange to the function tells of something else, such as a command or a request.
  const bool is_ours = static_cast<size_t>(std::ranges::count_if(names, is_real)) * 2 > names.size();
  const auto callee = last_name(symbol.name);
  for (size_t at = 0; at < names.size(); ++at) {
    const Fault fault = no_such_parameter(names[at], {}, *signature, names);
    const auto is_wrong = [&] {
      const bool is_closed = !signatures.empty() && !is_open(*signature);
      if (is_misnamed(listing.documented[at], listing.documented, signature->parameters))
        return is_closed || !has_string(signature->definition->node.parent().text(), names[at]);
      return is_ours && (is_closed || !may_use_keyword(symbol, names[at], judge.context.code));
    };
    Verdict verdict = is_real(names[at]) ? verified(signature->place) : unknown("it may take what it does not name");
    if (!is_real(names[at]) && is_wrong())
      verdict = verdict_of(fault, callee, *signature).with_severity(Severity::warning);
    judge.ledger.record(listing.places[at], subject_of(fault, callee), std::move(verdict));
  }
}

}  // namespace

void judge_parameter_sections(const PageJudge& judge) {
  constexpr size_t most_parameters = 256;  // each is compared with all the others
  const Lazy<bool> is_port;
  for (const Block& block : judge.page.document().blocks) {
    if (block.kind != Block::Kind::list && block.kind != Block::Kind::table) continue;
    const Listing listing = listing_of(block, judge.page);
    if (listing.documented.empty() || listing.documented.size() > most_parameters || !judge.is_about_the_present(block))
      continue;
    if (is_port.get([&] { return judge.describes_a_port(); })) return;
    auto symbols = callable_above(block, judge).symbols;
    std::erase_if(symbols, [](const Symbol& one) { return !one.place || one.place.file->role() != Role::product; });
    if (symbols.size() == 1 && symbols.front().language == Language::python)
      judge_listing(listing, symbols.front(), judge);
  }
}

}  // namespace checkdocs::rules
