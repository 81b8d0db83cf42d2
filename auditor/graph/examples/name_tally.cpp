#include "graph/examples/name_tally.h"

#include "base/spelling.h"
#include "base/typos.h"
#include "graph/examples/example_reader.h"
#include "graph/examples/free_names.h"
#include "graph/names/near_misses.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// Comparing names is quadratic, and no page that a person reads comes near this.
constexpr size_t most_pairs = 1000000;

// Too short for `is_slip_of`, but next to a variable that is otherwise unused it is telling.
bool lacks_a_letter(std::string_view written, std::string_view real) {
  return written.size() >= 4 && written.size() + 1 == real.size() && is_lower(real.back()) &&
         edit_distance(written, real, 1) == 1;
}

}  // namespace

void NameTally::bind(std::string_view name, Place place, BlockId block, Binder binder) {
  bound_.push_back({std::string(name), place, block, binder});
}

void NameTally::note_import(std::string_view name, const Symbol& module) {
  if (!bound_.empty() && bound_.back().text == name) bound_.back().module = module;
}

void NameTally::use(std::string_view name, BlockId block) {
  auto& blocks = used_[std::string(name)];
  if (blocks.empty() || blocks.back() != block) blocks.push_back(block);
}

void NameTally::use_free(std::string_view name, Place place, BlockId block) {
  if (!is_python_builtin(name)) free_.push_back({std::string(name), place, block});
}

bool NameTally::is_used_in_its_block(const Name& bound) const {
  const auto* blocks = lookup(used_, bound.text);
  return blocks && holds(*blocks, bound.block);
}

std::optional<UnboundName> NameTally::misspelling(const Name& free, const Docs& docs) const {
  // Our package, imported in vain, and then used with a letter missing.
  for (const Name& bound : bound_) {
    if (bound.block != free.block || bound.binder != Binder::definition || !lacks_a_letter(free.text, bound.text))
      continue;
    const bool is_owner = free.place.file->text().view().substr(free.place.span.end).starts_with('.');
    if (is_owner && !is_used_in_its_block(bound) && docs.view<FreeNames>().is_our_package(bound.text))
      return UnboundName{UnboundName::Kind::lookalike, free.place, free.text, bound.place};
  }
  if (docs.code().view<WordIndex>().is_alive(free.text)) return std::nullopt;
  for (const Name& bound : bound_) {
    // `user` and `User`, or `user` and `users`, are two things.
    if (bound.text.front() != free.text.front() || bound.text + "s" == free.text || free.text + "s" == bound.text)
      continue;
    const bool is_variable = bound.binder == Binder::variable;
    if (bound.block > free.block || (is_variable && bound.block != free.block)) continue;
    if (is_variable && is_used_in_its_block(bound)) continue;
    if (is_slip_of(free.text, bound.text) ||
        (is_variable && lacks_a_letter(free.text, bound.text) && is_written_once(free.place))) {
      return UnboundName{UnboundName::Kind::misspelt, free.place, free.text, bound.place};
    }
  }
  // Short words are a letter apart by chance.
  constexpr size_t shortest_lookalike = 7;
  if (!is_upper(free.text.front()) || free.text.size() < shortest_lookalike) return std::nullopt;
  Place known = docs.view<FreeNames>().import_like(free.text);
  if (!known) known = lookalike_on_page(free.place, docs.code());
  if (!known) return std::nullopt;
  return UnboundName{UnboundName::Kind::lookalike, free.place, free.text, known};
}

// Docs often import only what is new to the reader. So the imports must show that they were meant to be whole: one is
// a namesake that nothing uses, or the block lacks nothing else and they are many or what it lacks is a module.
std::optional<UnboundName> NameTally::omission(const Name& free, const Docs& docs, bool is_only_gap) const {
  constexpr size_t long_list = 3;
  const auto left_out = [&](const Name& import, std::string_view module) {
    return UnboundName{UnboundName::Kind::left_out, free.place, free.text, import.place, std::string(module)};
  };
  size_t listed = 0;
  const Name* import = nullptr;
  for (const Name& bound : bound_) {
    if (bound.block != free.block || !bound.module) continue;
    import = &bound;
    const Resolution member = docs.code().view<Resolver>().member(*bound.module, free.text);
    const bool is_constant = member.found() && is_variable_name(free.text) && contains(free.text, '_');
    if (!is_all(member, Symbol::Kind::type) && !is_all(member, Symbol::Kind::function) && !is_constant) continue;
    const bool is_mixed_up = !is_used_in_its_block(bound) && shared_parts(bound.text, free.text) >= 0.5;
    if (is_mixed_up || (++listed >= long_list && is_only_gap)) return left_out(bound, bound.module->name);
  }
  const auto home = import && is_only_gap ? docs.view<FreeNames>().package_of_module(free.text) : "";
  if (home.empty()) return std::nullopt;
  return left_out(*import, home);
}

void NameTally::add_unbound(const Docs& docs, ExampleUses& uses) const {
  if (free_.size() * std::max(bound_.size(), free_.size()) > most_pairs) return;
  StringSet known = uses.own_names;
  for (const Name& name : bound_) known.insert(name.text);
  std::vector<Name> gaps;
  std::ranges::copy_if(free_, std::back_inserter(gaps), [&](const Name& name) { return !known.contains(name.text); });

  for (const Name& gap : gaps) {
    const bool is_only_gap = std::ranges::none_of(
        gaps, [&](const Name& other) { return other.block == gap.block && other.text != gap.text; });
    if (auto misspelt = misspelling(gap, docs)) {
      uses.unbound.push_back(std::move(*misspelt));
    } else if (auto omitted = omission(gap, docs, is_only_gap); omitted && known.insert(gap.text).second) {
      uses.unbound.push_back(std::move(*omitted));  // one import mends every use
    }
  }
}

}  // namespace checkdocs
