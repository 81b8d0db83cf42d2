#include "graph/examples/name_tally.h"

#include <ranges>

#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "graph/examples/example_reader.h"
#include "graph/examples/free_names.h"
#include "graph/names/near_misses.h"
#include "graph/names/scopes.h"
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

// As `msg` does `message`.
bool abbreviates(std::string_view brief, std::string_view full) {
  size_t found = 0;
  for (const char c : full) found += found < brief.size() && brief[found] == c ? 1 : 0;
  return found == brief.size() && brief.front() == full.front() && is_lower(brief.front()) &&
         std::ranges::count(brief, '_') == std::ranges::count(full, '_');
}

// One is short for the other, or they are a letter or two apart.
bool resembles(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  const auto is_numbered = [](std::string_view name) { return is_digit(name.back()) && is_lower(name.front()); };
  if (a == b || a.size() < 3 || is_upper(a.front()) != is_upper(b.front()) || is_numbered(a) || is_numbered(b))
    return false;
  const size_t slips = std::max<size_t>(b.size() / 4, 1);
  return b.starts_with(a) || b.ends_with(a) || abbreviates(a, b) ||
         (a.size() > 3 && edit_distance(a, b, slips) <= slips);
}

// A writer shortens a name by mistake, but lengthens it on purpose: `wet_clay` is not `clay`. Nor is `pot_y` `pot_a`.
bool is_another_thing(std::string_view written, std::string_view real) {
  const auto is_lettered = [](std::string_view name) { return name.size() > 2 && name[name.size() - 2] == '_'; };
  return (written.size() > real.size() + 1 && contains(written, real)) || (is_lettered(written) && is_lettered(real));
}

// The last letter of a long word is another, and makes no other form of it, as in `encoder` and `encoded`, or `offsetx`
// and `offsety`.
bool ends_amiss(std::string_view written, std::string_view real) {
  constexpr size_t shortest = 7;
  constexpr std::string_view endings = "abcdrsxyz";
  if (written.size() != real.size() || written.size() < shortest) return false;
  const auto [kind, ours, theirs] = difference_of(written, real);
  return kind == Difference::Kind::letter && ours.size() >= shortest && ours.back() != theirs.back() &&
         !(contains(endings, ours.back()) && contains(endings, theirs.back()));
}

// Two names that some line has together are two things.
bool share_a_line(std::string_view text, std::string_view a, std::string_view b) {
  for (size_t at = find_word(text, a); at != npos; at = find_word(text, a, at + 1)) {
    if (find_word(line_around(text, at), b) != npos) return true;
  }
  return false;
}

bool is_called(Place name) { return name.file->text().view().substr(name.span.end).starts_with('('); }

bool end_alike(std::string_view a, std::string_view b) {
  const auto first = name_parts(a);
  const auto second = name_parts(b);
  return !first.empty() && !second.empty() && first.back() == second.back();
}

bool is_owner(Place name) { return name.file->text().view().substr(name.span.end).starts_with('.'); }

// As a unit is, or converted to.
bool is_multiplied(Place name) {
  const auto lead = trim_right(name.file->text().view().substr(0, name.span.begin), " ");
  return lead.ends_with('*') || lead.ends_with("in(");
}

// It starts the program: `asyncio.run(main())`.
bool is_run(Place name) {
  const auto lead = name.file->text().view().substr(0, name.span.begin);
  return is_called(name) && (lead.ends_with("asyncio.run(") || lead.ends_with(".run_until_complete("));
}

// The tools that run sessions may give them names.
bool is_prompted(Place name) {
  const auto line = trim_left(line_around(name.file->text().view(), name.span.begin));
  return line.starts_with(">>>") || line.starts_with("...");
}

// As `conn` is for `connection`. Beside `cache_key`, `cache` is another thing.
bool is_short_for(std::string_view written, std::string_view real) {
  constexpr size_t shortest = 3;
  return written.size() >= shortest && real.starts_with(written) && real != std::string(written) + "s" &&
         !is_standard_module(written) && std::ranges::all_of(real, is_lower);
}

// Whether a placeholder between two places stands for code that is left out.
bool is_elided(const Text& text, Span from, Span to) {
  static const Regex placeholder(
      R"((?m)(^|\s)<[A-Za-z][\w -]+>|^[ \t]*(>>> |\.\.\. +)?(\.\.\.[ \t]*(#.*)?|#.*\.\.\..*)$)");
  return from.end < to.begin && placeholder.is_in(text.slice({from.end, to.begin}));
}

}  // namespace

// The parser fills a gap in broken code with an empty name.
void NameTally::bind(std::string_view name, Position at, Binder binder) {
  bound_.push_back({at, std::string(name.empty() ? "_" : name), binder});
}

void NameTally::note_plain_function() { bound_.back().is_plain_function = true; }

void NameTally::note_import(std::string_view name, std::string_view path, const Resolution& module) {
  if (bound_.empty() || bound_.back().text != name) return;
  bound_.back().path = path;
  if (module.found()) bound_.back().module = module.symbols.front();
}

void NameTally::use(std::string_view name, const Position& at) {
  auto& uses = used_[std::string(name)];
  if (uses.empty() || uses.back().block != at.block || uses.back().function != at.function) uses.push_back(at);
}

void NameTally::use_free(std::string_view name, Position at) {
  if (!name.empty() && !is_python_builtin(name))
    free_.push_back({at, std::string(name), Binder::variable, bound_.size()});
}

void NameTally::use_borrowed(std::string_view name, Position at) {
  const auto is_same = [&](const Name& other) { return other.block == at.block && other.text == name; };
  if (!name.empty() && (borrowed_.empty() || !is_same(borrowed_.back())))
    borrowed_.push_back({at, std::string(name), Binder::variable, bound_.size()});
}

void NameTally::suspect(UnboundName name) {
  if (!is_python_builtin(name.written)) suspects_.push_back(std::move(name));
}

bool NameTally::is_used_in_its_block(const Name& bound) const {
  const auto* uses = lookup(used_, bound.text);
  return uses && std::ranges::find(*uses, bound.block, &Position::block) != uses->end();
}

bool NameTally::is_used_after(const Name& bound) const {
  const auto* uses = lookup(used_, bound.text);
  return uses && uses->back().block >= bound.block;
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
  if (const Place meant = name_ending_otherwise(free))
    return UnboundName{UnboundName::Kind::lookalike, free.place, free.text, meant};
  // Short words are a letter apart by chance.
  constexpr size_t shortest_lookalike = 7;
  if (!is_upper(free.text.front()) || free.text.size() < shortest_lookalike) return std::nullopt;
  Place known = docs.view<FreeNames>().import_like(free.text);
  if (!known) known = lookalike_on_page(free.place, docs.code());
  if (!known) known = habit_like(free);
  if (!known) return std::nullopt;
  return UnboundName{UnboundName::Kind::lookalike, free.place, free.text, known};
}

// A name that the page's code keeps using, for which this one, written once, is a typing error.
Place NameTally::habit_like(const Name& free) const {
  const auto is_meant = [&](const Name& other) {
    return is_typo_of(free.text, other.text) && !is_written_once(other.place);
  };
  const auto meant = std::ranges::find_if(free_, is_meant);
  return meant != free_.end() && is_written_once(free.place) ? meant->place : Place();
}

Place NameTally::name_ending_otherwise(const Name& free) const {
  const auto is_meant = [&](const Name& other) { return other.place && ends_amiss(free.text, other.text); };
  const auto meant = std::ranges::find_if(bound_, is_meant);
  return meant != bound_.end() && is_written_once(free.place) ? meant->place : Place();
}

// Docs often import only what is new to the reader. So the imports must show that they were meant to be whole: one is
// a namesake that nothing uses, or the page lacks no other import, or the block lacks nothing else and they are many or
// what it lacks is a module.
std::optional<UnboundName> NameTally::omission(const Name& free, const Docs& docs, Loneliness alone) const {
  constexpr size_t long_list = 3;
  const auto left_out = [&](const Name& import, std::string_view module) {
    return UnboundName{UnboundName::Kind::left_out, free.place, free.text, import.place, std::string(module)};
  };
  size_t listed = 0;
  const Name* import = nullptr;
  for (const Name& bound : bound_) {
    if (bound.block != free.block || bound.path.empty()) continue;
    if (docs.view<FreeNames>().is_imported_from(free.text, bound.path) && (alone.is_whole || !is_used_after(bound)))
      return left_out(bound, bound.path);
    if (!bound.module) continue;
    import = &bound;
    if (alone.is_whole && before(bound.path, ".") == free.text && is_owner(free.place)) return left_out(bound, "");
    const Resolution member = docs.code().view<Resolver>().member(*bound.module, free.text);
    const bool is_constant = member.found() && is_variable_name(free.text) && contains(free.text, '_');
    if (!is_all(member, Symbol::Kind::type) && !is_all(member, Symbol::Kind::function) && !is_constant) continue;
    const bool is_mixed_up = !is_used_in_its_block(bound) && shared_parts(bound.text, free.text) >= 0.5;
    ++listed;
    if (is_mixed_up || alone.is_whole || (listed >= long_list && alone.is_only_gap))
      return left_out(bound, bound.module->name);
  }
  const auto home = import && alone.is_only_gap ? docs.view<FreeNames>().package_of_module(free.text) : "";
  if (home.empty()) return std::nullopt;
  return left_out(*import, home);
}

// Whether its block leaves code out, near the name or above it.
bool NameTally::is_abridged(const Name& free) const {
  constexpr size_t reach = 80;
  const auto first =
      std::ranges::find_if(bound_, [&](const Name& one) { return one.block == free.block && one.place; });
  const Text& text = free.place.file->text();
  const size_t end = std::min(free.place.span.end + reach, text.view().size());
  return first != bound_.end() && is_elided(text, first->place.span, {end, end});
}

// The docs import it elsewhere, and this block imports more than what is new to the reader.
std::optional<UnboundName> NameTally::known_omission(const Name& free, const Docs& docs) const {
  const auto& names = docs.view<FreeNames>();
  const bool is_module =
      is_owner(free.place) && (docs.view<Scopes>().aliases().contains(free.text) || names.is_our_package(free.text));
  const std::string source(names.usual_source(free.text));
  if (names.is_variable(free.text) || is_standard_module(free.text) || (!is_module && source.empty()))
    return std::nullopt;
  const auto is_import = [&](const Name& bound) { return bound.block == free.block && bound.binder == Binder::import; };
  if (std::ranges::count_if(bound_, is_import) < 2) return std::nullopt;
  const Place import = std::ranges::find_if(bound_, is_import)->place;
  return UnboundName{UnboundName::Kind::left_out, free.place, free.text, import, source};
}

// Writers take the standard modules for granted, but not one who imports another of them in the same block.
std::optional<UnboundName> NameTally::standard_omission(const Name& free, const Docs& docs) const {
  if (!is_owner(free.place) || !is_standard_module(free.text) || docs.view<FreeNames>().is_variable(free.text))
    return std::nullopt;
  const auto import = std::ranges::find_if(bound_, [&](const Name& bound) {
    return bound.block == free.block && bound.binder == Binder::import &&
           is_standard_module(bound.path.empty() ? bound.text : before(bound.path, "."));
  });
  if (import == bound_.end()) return std::nullopt;
  return UnboundName{UnboundName::Kind::left_out, free.place, free.text, import->place};
}

// A definition is often there only to be shown, and a parameter because the caller passes it, so those must be more
// alike than a variable need be.
bool NameTally::may_be_meant(const Name& bound, const Name& free, const Docs& docs, Loneliness alone) {
  const Text& text = free.place.file->text();
  const bool is_value = !is_called(free.place) && !is_owner(free.place);
  const bool is_letter_apart = edit_distance(free.text, bound.text, 1) == 1;
  const bool share_a_word =
      is_lower(free.text[0]) && is_lower(bound.text[0]) && shared_parts(free.text, bound.text) > 0;
  switch (bound.binder) {
    case Binder::member:
      return false;
    case Binder::definition:
      if (free.function.contains(bound.place.span) && bound.function != free.function) return false;
      if (is_value || is_run(free.place)) {
        const bool is_akin = !is_value || (share_a_word && (alone.is_only_gap || !bound.function.empty()));
        return is_akin && bound.block == free.block && bound.is_plain_function;
      }
      return is_called(free.place) && free.text.front() == bound.text.front() && is_letter_apart &&
             resembles(free.text, bound.text);
    case Binder::import:
      if (resembles(free.text, bound.text)) return alone.is_only_gap || bound.module;
      return bound.module && is_upper(free.text[0]) && is_upper(bound.text[0]) &&
             (is_letter_apart || end_alike(free.text, bound.text)) &&
             (docs.code().view<WordIndex>().uses(free.text) & use::definition) != 0;
    case Binder::parameter:
      if (bound.function.empty() || !resembles(free.text, bound.text)) return false;
      if (is_called(free.place)) return name_parts(bound.text).size() > 2 && free.text.ends_with(bound.text);
      // `new_state` and `state_after` are what the body makes of `state`.
      return !free.text.ends_with("_" + bound.text) && !free.text.starts_with(bound.text + "_");
    default:
      if (is_called(free.place)) return is_letter_apart && contains(free.text, '_') && resembles(free.text, bound.text);
      if (text.view().substr(0, free.place.span.begin).ends_with(bound.text + "=") && share_a_word) return true;
      if (is_another_thing(free.text, bound.text) && !(is_owner(free.place) && alone.is_only_variable)) return false;
      const bool is_next_line = text.line_of(free.place.span.begin) == text.line_of(bound.place.span.begin) + 1;
      return resembles(free.text, bound.text) || (alone.is_only_variable && share_a_word) ||
             ((alone.is_only_gap || alone.is_out_of_reach) && is_next_line && !bound.function.empty() &&
              is_lower(free.text[0]));
  }
}

// The code binds one name in vain, and then uses another that it never bound.
std::optional<UnboundName> NameTally::mix_up(const Name& free, const Docs& docs, Loneliness alone) const {
  // A symbol from a formula, or a unit, is the reader's to supply.
  static const Regex symbol(R"([A-Z]_[a-z]+|[a-z]{2})");
  if (symbol.is_all_of(free.text) && (!alone.is_only_gap || is_multiplied(free.place))) return std::nullopt;
  const Text& text = free.place.file->text();
  // What is used before the other is bound is no stand-in for it.
  const auto first =
      std::ranges::find_if(free_, [&](const Name& one) { return one.text == free.text && one.block == free.block; });
  for (const Name& bound : bound_ | std::views::take(first->bound_before) | std::views::reverse) {
    const bool is_in_reach = bound.function.empty() ? bound.block == free.block || bound.binder == Binder::definition
                                                    : bound.function.contains(free.place.span);
    if (!is_in_reach || !bound.place || !may_be_meant(bound, free, docs, alone) ||
        is_elided(text, bound.place.span, free.place.span))
      continue;
    if (!is_ever_used(bound)) return UnboundName{UnboundName::Kind::mixed_up, free.place, free.text, bound.place};
    const bool is_cut_short =
        bound.binder == Binder::variable && is_owner(free.place) && is_short_for(free.text, bound.text);
    if (is_cut_short || (lacks_its_prefix(free, bound) && !docs.view<FreeNames>().is_imported(free.text)))
      return UnboundName{UnboundName::Kind::shortened, free.place, free.text, bound.place};
  }
  return std::nullopt;
}

// The block makes `wet_clay`, and from then on starts to call methods of `clay`.
bool NameTally::lacks_its_prefix(const Name& free, const Name& bound) const {
  if (bound.binder != Binder::variable || !is_owner(free.place) || !bound.text.ends_with("_" + free.text)) return false;
  // A module's alias says of what kind a variable is: `cones_np`.
  if (free.text.size() <= 2) return false;
  const auto is_variable = [&](const Name& other) {
    return other.text != free.text || other.binder <= Binder::parameter;
  };
  const auto* uses = lookup(used_, free.text);
  return uses && std::ranges::find(*uses, free.block, &Position::block)->place.span == free.place.span &&
         std::ranges::all_of(bound_, is_variable) && free.place.file->language() != Language::notebook &&
         !share_a_line(free.place.file->text().view(), bound.text, free.text);
}

// A block was copied from another, and a name changed where it is bound but not where it is used. That the page binds
// the old name elsewhere then means nothing.
std::optional<UnboundName> NameTally::leftover(const Name& free) const {
  const auto is_in_reach = [&](const Name& bound) {
    return bound.block == free.block && (bound.function.empty() || bound.function.contains(free.place.span));
  };
  if (std::ranges::any_of(bound_, [&](const Name& bound) { return bound.text == free.text && is_in_reach(bound); }))
    return std::nullopt;
  for (const Name& bound : bound_ | std::views::take(free.bound_before)) {
    if (!bound.place || !is_in_reach(bound)) continue;
    if (lacks_its_prefix(free, bound))
      return UnboundName{UnboundName::Kind::shortened, free.place, free.text, bound.place};
    const bool is_meant = bound.binder == Binder::parameter
                              ? std::ranges::is_permutation(free.text, bound.text) && is_typo_of(bound.text, free.text)
                              : bound.binder == Binder::variable && is_owner(free.place) && contains(free.text, '_') &&
                                    contains(bound.text, '_') && end_alike(free.text, bound.text) &&
                                    is_written_once(bound.place);
    if (is_meant && !is_ever_used(bound))
      return UnboundName{UnboundName::Kind::mixed_up, free.place, free.text, bound.place};
  }
  return std::nullopt;
}

NameTally::Loneliness NameTally::loneliness_of(const Name& free, const std::vector<Name>& gaps,
                                               const Docs& docs) const {
  const auto is_beside = [&](const Name& other) { return other.block == free.block && other.text != free.text; };
  const auto is_variable = [&](const Name& other) {
    return is_beside(other) && is_lower(other.text[0]) && !is_called(other.place);
  };
  const auto is_ours = [&](const Name& other) {
    return other.text != free.text && docs.view<FreeNames>().is_imported(other.text);
  };
  const bool is_only_gap = std::ranges::none_of(gaps, is_beside);
  const auto is_borrowed = [&](const Name& bound) {
    const auto is_same_here = [&](const Name& one) { return one.block == free.block && one.text == bound.text; };
    const auto* uses = bound.block != free.block && bound.place ? lookup(used_, bound.text) : nullptr;
    return uses && std::ranges::find(*uses, free.block, &Position::block) != uses->end() &&
           std::ranges::none_of(bound_, is_same_here);
  };
  const auto is_again = [&](const Name& other) { return other.block != free.block && other.text == free.text; };
  const bool is_whole = is_only_gap && std::ranges::none_of(gaps, is_ours) && !is_prompted(free.place) &&
                        std::ranges::none_of(gaps, is_again) && !is_abridged(free) &&
                        std::ranges::none_of(bound_, is_borrowed);
  return {is_only_gap, std::ranges::none_of(gaps, is_variable), is_whole};
}

void NameTally::add_suspects(ExampleUses& uses) const {
  for (const UnboundName& name : suspects_) {
    const auto is_global = [&](const Name& bound) {
      return bound.text == name.written && bound.function.empty() && bound.binder != Binder::member;
    };
    const auto is_reported = [&](const UnboundName& other) {
      return other.place.span == name.place.span ||
             (other.written == name.written && other.akin.span == name.akin.span);
    };
    if (std::ranges::none_of(bound_, is_global) && std::ranges::none_of(uses.unbound, is_reported))
      uses.unbound.push_back(name);
  }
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
  const size_t loose = free_.size() + borrowed_.size();
  if (loose == 0 || loose * std::max(bound_.size(), loose) > most_pairs) return;
  StringSet known;
  for (const Name& name : bound_) known.insert(name.text);
  for (const Name& name : free_) {
    if (uses.own_names.contains(name.text)) known.insert(name.text);
  }
  const std::vector<Name> all = gaps(known);
  std::vector<UnboundName> found;
  StringSet imported;  // one import mends every use
  for (const Name& gap : all) {
    const bool is_unknown = !known.contains(gap.text);
    Loneliness alone = loneliness_of(gap, all, docs);
    alone.is_out_of_reach = !is_unknown;
    auto unbound = is_unknown ? misspelling(gap, docs) : std::nullopt;
    const bool is_on_page = is_doc(gap.place.file->language());
    if (!unbound && is_unknown && is_on_page) {
      unbound = omission(gap, docs, alone);
      if (!unbound && alone.is_only_gap && !is_abridged(gap)) unbound = standard_omission(gap, docs);
      if (!unbound && alone.is_whole) unbound = known_omission(gap, docs);
      if (unbound && !imported.insert(gap.text).second) continue;
    }
    if (!unbound && !imported.contains(gap.text)) unbound = mix_up(gap, docs, alone);
    if (unbound) found.push_back(std::move(*unbound));
  }
  std::vector<Name> others = borrowed_;
  std::ranges::copy_if(free_, std::back_inserter(others), [&](const Name& name) { return known.contains(name.text); });
  for (const Name& name : others) {
    const auto is_here = [&](const UnboundName& other) { return other.place.span == name.place.span; };
    if (auto unbound = std::ranges::none_of(found, is_here) ? leftover(name) : std::nullopt)
      found.push_back(std::move(*unbound));
  }
  // What the page itself binds is the better guess.
  std::erase_if(uses.unbound, [&](const UnboundName& name) {
    return std::ranges::any_of(found, [&](const UnboundName& other) { return other.place.span == name.place.span; });
  });
  // Several names that resemble one are its kin, and stand for code that is left out.
  std::ranges::copy_if(found, std::back_inserter(uses.unbound), [&](const UnboundName& name) {
    return name.kind != UnboundName::Kind::mixed_up || std::ranges::none_of(found, [&](const UnboundName& other) {
             return other.akin.span == name.akin.span && other.written != name.written;
           });
  });
  add_suspects(uses);
}

}  // namespace checkdocs
