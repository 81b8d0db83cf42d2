#include "graph/examples/name_tally.h"

#include <ranges>

#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "graph/examples/example_reader.h"
#include "graph/examples/free_names.h"
#include "graph/names/near_misses.h"
#include "graph/resolver/modules.h"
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

// One is short for the other, or they are a letter or two apart.
bool resembles(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  const auto is_numbered = [](std::string_view name) { return is_digit(name.back()) && is_lower(name.front()); };
  if (a == b || a.size() < 3 || is_upper(a.front()) != is_upper(b.front()) || is_numbered(a) || is_numbered(b))
    return false;
  const size_t slips = std::max<size_t>(b.size() / 4, 1);
  return b.starts_with(a) || b.ends_with(a) || (a.size() > 3 && edit_distance(a, b, slips) <= slips);
}

// A writer shortens a name by mistake, but lengthens it on purpose: `wet_clay` is not `clay`. Nor is `pot_y` `pot_a`.
bool is_another_thing(std::string_view written, std::string_view real) {
  const auto is_lettered = [](std::string_view name) { return name.size() > 2 && name[name.size() - 2] == '_'; };
  return (written.size() > real.size() + 1 && contains(written, real)) || (is_lettered(written) && is_lettered(real));
}

bool is_owner(Place name) { return name.file->text().view().substr(name.span.end).starts_with('.'); }

// As `conn` is for `connection`. Beside `cache_key`, `cache` is another thing.
bool is_short_for(std::string_view written, std::string_view real) {
  constexpr size_t shortest = 3;
  return written.size() >= shortest && real.starts_with(written) && real != std::string(written) + "s" &&
         std::ranges::all_of(real, is_lower);
}

// Whether a placeholder between two places stands for code that is left out.
bool is_elided(const Text& text, Span from, Span to) {
  static const Regex placeholder(
      R"((?m)(^|\s)<[A-Za-z][\w -]+>|^[ \t]*(>>> |\.\.\. +)?(\.\.\.[ \t]*(#.*)?|#.*\.\.\..*)$)");
  return from.end < to.begin && placeholder.is_in(text.slice({from.end, to.begin}));
}

}  // namespace

void NameTally::bind(std::string_view name, Position at, Binder binder) {
  bound_.push_back({at, std::string(name), binder});
}

void NameTally::note_import(std::string_view name, const Symbol& module) {
  if (!bound_.empty() && bound_.back().text == name) bound_.back().module = module;
}

void NameTally::use(std::string_view name, const Position& at) {
  auto& uses = used_[std::string(name)];
  if (uses.empty() || uses.back().block != at.block || uses.back().function != at.function) uses.push_back(at);
}

void NameTally::use_free(std::string_view name, Position at) {
  if (!is_python_builtin(name)) free_.push_back({at, std::string(name), Binder::variable, bound_.size()});
}

bool NameTally::is_used_in_its_block(const Name& bound) const {
  const auto* uses = lookup(used_, bound.text);
  return uses && std::ranges::find(*uses, bound.block, &Position::block) != uses->end();
}

bool NameTally::is_ever_used(const Name& bound) const {
  const auto* uses = lookup(used_, bound.text);
  return uses && std::ranges::any_of(*uses, [&](const Position& use) {
           if (use.block != bound.block) return bound.function.empty() && bound.binder != Binder::import;
           return bound.function.empty() || bound.function.contains(use.function);
         });
}

std::optional<UnboundName> NameTally::misspelling(const Name& free, const Docs& docs) const {
  // Our package, imported in vain, and then used with a letter missing.
  for (const Name& bound : bound_) {
    if (bound.block != free.block || bound.binder != Binder::import || !lacks_a_letter(free.text, bound.text)) continue;
    if (is_owner(free.place) && !is_used_in_its_block(bound) && docs.view<FreeNames>().is_our_package(bound.text))
      return UnboundName{UnboundName::Kind::lookalike, free.place, free.text, bound.place};
  }
  if (docs.code().view<WordIndex>().is_alive(free.text)) return std::nullopt;
  for (const Name& bound : bound_) {
    // `user` and `User`, or `user` and `users`, are two things.
    if (bound.text.front() != free.text.front() || bound.text + "s" == free.text || free.text + "s" == bound.text)
      continue;
    // So are `X_new` and `Xy_new`.
    if (before(free.text, "_").size() == 1 && before(bound.text, "_").size() == 2) continue;
    const bool is_variable = bound.binder <= Binder::parameter;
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
// a namesake that nothing uses, or the page lacks no other import, or the block lacks nothing else and they are many or
// what it lacks is a module.
std::optional<UnboundName> NameTally::omission(const Name& free, const Docs& docs, bool is_only_gap,
                                               bool is_only_ours) const {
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
    ++listed;
    if (is_mixed_up || (listed >= long_list && is_only_gap) || (listed >= 2 && is_only_ours))
      return left_out(bound, bound.module->name);
  }
  const auto home = import && is_only_gap ? docs.view<FreeNames>().package_of_module(free.text) : "";
  if (home.empty()) return std::nullopt;
  return left_out(*import, home);
}

// Nobody supplies a standard module but by importing it, and a block that lacks nothing else meant to be whole.
std::optional<UnboundName> NameTally::standard_omission(const Name& free, const Docs& docs) const {
  if (!is_owner(free.place) || !is_standard_module(free.text) || docs.view<FreeNames>().is_variable(free.text))
    return std::nullopt;
  const auto import = std::ranges::find_if(
      bound_, [&](const Name& bound) { return bound.block == free.block && bound.binder == Binder::import; });
  if (import == bound_.end()) return std::nullopt;
  return UnboundName{UnboundName::Kind::left_out, free.place, free.text, import->place};
}

// The code binds one name in vain, and then uses another that it never bound. A definition is often there only to be
// shown, and a parameter because the caller passes it, so those must be more alike than a variable need be.
std::optional<UnboundName> NameTally::mix_up(const Name& free, bool is_only_gap) const {
  // A symbol from a formula, or a unit, is the reader's to supply.
  static const Regex symbol(R"([A-Z]_[a-z]+|[a-z]{2})");
  if (symbol.is_all_of(free.text) && !is_only_gap) return std::nullopt;
  const Text& text = free.place.file->text();
  const bool is_called = text.view().substr(free.place.span.end).starts_with('(');
  const auto is_meant = [&](const Name& bound) {
    switch (bound.binder) {
      case Binder::definition:
        return is_called && free.text.front() == bound.text.front() && edit_distance(free.text, bound.text, 1) == 1 &&
               resembles(free.text, bound.text) && !free.function.contains(bound.place.span);
      case Binder::import:
        return resembles(free.text, bound.text) && (is_only_gap || bound.module);
      case Binder::parameter:
        // `new_state` and `state_after` are what the body makes of `state`.
        return !is_called && !bound.function.empty() && resembles(free.text, bound.text) &&
               !free.text.ends_with("_" + bound.text) && !free.text.starts_with(bound.text + "_");
      default:
        if (is_another_thing(free.text, bound.text)) return false;
        const size_t lines = text.line_of(free.place.span.begin) - text.line_of(bound.place.span.begin);
        const bool is_akin = (!bound.function.empty() && lines == 1) ||
                             (shared_parts(free.text, bound.text) >= 0.5 &&
                              (lines <= 2 || before(free.text, "_") == before(bound.text, "_")));
        return !is_called && (resembles(free.text, bound.text) || (is_only_gap && is_akin && is_lower(free.text[0])));
    }
  };
  // What is used before the other is bound is no stand-in for it.
  const auto first =
      std::ranges::find_if(free_, [&](const Name& one) { return one.text == free.text && one.block == free.block; });
  for (const Name& bound : bound_ | std::views::take(first->bound_before) | std::views::reverse) {
    const bool is_in_reach = bound.function.empty() ? bound.block == free.block || bound.binder == Binder::definition
                                                    : bound.function.contains(free.place.span);
    if (!is_in_reach || !bound.place || !is_meant(bound) || is_elided(text, bound.place.span, free.place.span))
      continue;
    if (!is_ever_used(bound)) return UnboundName{UnboundName::Kind::mixed_up, free.place, free.text, bound.place};
    if (bound.binder == Binder::variable && is_owner(free.place) && is_short_for(free.text, bound.text))
      return UnboundName{UnboundName::Kind::shortened, free.place, free.text, bound.place};
  }
  return std::nullopt;
}

// The free names that nothing binds, or only another function of their block.
std::vector<NameTally::Name> NameTally::gaps(const StringSet& known) const {
  const auto is_out_of_reach = [&](const Name& free) {
    bool is_in_block = false;
    for (const Name& bound : bound_) {
      if (bound.text != free.text) continue;
      if (bound.function.empty() || bound.function.contains(free.place.span)) return false;
      is_in_block |= bound.block == free.block;
    }
    return is_in_block && !free.function.empty();
  };
  std::vector<Name> found;
  std::ranges::copy_if(free_, std::back_inserter(found),
                       [&](const Name& free) { return !known.contains(free.text) || is_out_of_reach(free); });
  return found;
}

void NameTally::add_unbound(const Docs& docs, ExampleUses& uses) const {
  if (free_.empty() || free_.size() * std::max(bound_.size(), free_.size()) > most_pairs) return;
  StringSet known;
  for (const Name& name : bound_) known.insert(name.text);
  for (const Name& name : free_) {
    if (uses.own_names.contains(name.text)) known.insert(name.text);
  }
  const std::vector<Name> all = gaps(known);
  std::vector<UnboundName> found;
  StringSet imported;  // one import mends every use
  for (const Name& gap : all) {
    const auto is_another = [&](const Name& other) { return other.text != gap.text; };
    const bool is_only_gap =
        std::ranges::none_of(all, [&](const Name& other) { return other.block == gap.block && is_another(other); });
    const bool is_only_ours = std::ranges::none_of(
        all, [&](const Name& other) { return is_another(other) && docs.view<FreeNames>().is_imported(other.text); });
    const bool is_unknown = !known.contains(gap.text);
    auto unbound = is_unknown ? misspelling(gap, docs) : std::nullopt;
    if (!unbound && is_unknown && is_doc(gap.place.file->language())) {
      unbound = omission(gap, docs, is_only_gap, is_only_ours);
      if (!unbound && is_only_gap) unbound = standard_omission(gap, docs);
      if (unbound && !imported.insert(gap.text).second) continue;
    }
    if (!unbound && !imported.contains(gap.text)) unbound = mix_up(gap, is_only_gap);
    if (unbound) found.push_back(std::move(*unbound));
  }
  // Several names that resemble one are its kin, and stand for code that is left out.
  std::ranges::copy_if(found, std::back_inserter(uses.unbound), [&](const UnboundName& name) {
    return name.kind != UnboundName::Kind::mixed_up || std::ranges::none_of(found, [&](const UnboundName& other) {
             return other.akin.span == name.akin.span && other.written != name.written;
           });
  });
}

}  // namespace checkdocs
