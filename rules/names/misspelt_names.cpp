#include "rules/names/misspelt_names.h"

#include <ranges>

#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "code/literals.h"
#include "graph/names/lookalikes.h"
#include "graph/names/near_misses.h"
#include "graph/resolver/resolver.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

constexpr size_t long_name = 12;
constexpr size_t fair_name = 8;

bool is_echoed(const NameClaim& claim, std::string_view real) {
  return find_word(claim.page.text().view(), real) != npos;
}

bool is_the_products(std::string_view name, Uses ways, const Codebase& code) {
  return holds(code.view<WordIndex>().files_with(name, ways) | std::views::transform(&File::role), Role::product);
}

// Prose speaks of several `Tensors`, and of a `callback` among the `callbacks`.
bool is_inflected(const NameClaim& claim, std::string_view name, std::string_view real) {
  static const Regex quantity(R"((n|num|max|min)_\w+)");
  static const Regex option(R"((?i)^\W*(param(eter)?|arg(ument)?|option|flag|object)\b)");
  const bool is_plural = name == fmt::format("{}s", real);
  if (!is_plural && real != fmt::format("{}s", name)) return false;
  const Mention& mention = claim.mention;
  if (is_upper(name[0]) && name_parts(name).size() == 1 && mention.form != Form::role && !mention.is_called)
    return true;
  if (mention.form == Form::code && !is_plural && claim.claims.defines(real)) return true;
  const auto symbols = claim.context.code.view<Resolver>().resolve(real).symbols;
  if (is_plural && holds(symbols | std::views::transform(&Symbol::kind), Symbol::Kind::type)) return true;
  const bool is_exact = mention.form == Form::role || mention.is_called || mention.is_assigned ||
                        is_variable_name(name) || quantity.is_all_of(name) || option.is_in(claim.claims.trail(mention));
  return !is_exact &&
         std::ranges::all_of(symbols, [](const Symbol& one) { return one.kind == Symbol::Kind::variable; });
}

// The shorter the name and the less its markup, the more a slip of the pen takes.
bool is_sure_slip(const NameClaim& claim, std::string_view name, std::string_view real) {
  const size_t words = name_parts(name).size();
  const bool is_marked =
      claim.mention.form < Form::word || (claim.mention.form == Form::code && claim.mention.is_called && words >= 3);
  if (!is_marked) {
    if (claim.claims.lead(claim.mention).ends_with('\'') && !is_the_products(real, use::alive, claim.context.code))
      return false;
    // Prose has its own ways with capitals and plurals.
    const bool is_restyled = lower(trim_right(name, "s")) == lower(trim_right(real, "s"));
    return name.size() >= long_name && words >= 2 && !is_restyled && is_echoed(claim, real);
  }
  // A docstring also names its own results and terms, after the names around it.
  const bool may_be_a_term = !is_doc(claim.page.language()) && std::ranges::none_of(name, is_upper);
  return (is_echoed(claim, real) || (!may_be_a_term && words >= 2 && name.size() >= fair_name)) &&
         !is_inflected(claim, name, real);
}

// Another ending or order may well make another name. It takes a long one, a keyword, or the right one on the page.
bool is_likely_slip(const NameClaim& claim, std::string_view name, const Word& real) {
  const Difference difference = difference_of(name, real.text);
  const bool is_parameter = (real.uses & use::parameter) != 0;
  if (difference.kind == Difference::Kind::order)
    return (is_parameter || is_upper(name[0])) && is_echoed(claim, real.text);
  if (difference.kind == Difference::Kind::plural)
    return (claim.mention.is_assigned || claim.mention.is_called) && name_parts(name).size() >= 3;
  const auto [shorter, longer] = std::minmax({difference.written.size(), difference.real.size()});
  if (!difference.keeps_first_letter() || shorter < 3 || longer < 4) return false;
  if (name_parts(name).size() == 1) return claim.mention.form == Form::role && is_echoed(claim, real.text);
  return (name_parts(name).size() >= 3 && shorter != longer) || (claim.mention.is_assigned && is_parameter) ||
         is_echoed(claim, real.text);
}

// Of a family's prefix and a string that the code has, as hooks are of `on_` and an event.
bool may_be_composed(std::string_view name, std::string_view real, const Codebase& code) {
  const auto ending = after(name, "_");
  return before(name, "_") == before(real, "_") && contains(ending, '_') &&
         (code.view<WordIndex>().uses(ending) & use::string);
}

// What the pages keep saying is a term of theirs.
bool is_a_term(const NameClaim& claim, std::string_view name) {
  const auto says_it = [&](const File* page) {
    return page != &claim.page && find_word(page->text().view(), name) != npos;
  };
  return std::ranges::count_if(claim.context.docs.pages(), says_it) >= (is_doc(claim.page.language()) ? 2 : 1);
}

bool abbreviates(std::string_view brief, std::string_view full) {
  if (brief.size() < 2 || brief[0] != full[0] || without_suffix(full, "s") == brief ||
      digits_of(brief) != digits_of(full))
    return false;
  for (const char letter : full) brief.remove_prefix(brief.starts_with(letter) ? 1 : 0);
  return brief.empty();
}

// The name that the page also has, with one word shortened or spelled out: `page_len` for `page_length`.
std::string_view abbreviated_twin(const NameClaim& claim, std::string_view name) {
  const Codebase& code = claim.context.code;
  const auto theirs = name_parts(name);
  if (theirs.size() < 3 || code.view<WordIndex>().uses(name) != 0) return {};
  for (const Mention& other : claim.claims.mentions_near(claim.mention)) {
    const auto real = last_name(other.text);
    if (!real.starts_with(name.substr(0, 3)) || contains(real, '_') != contains(name, '_') ||
        is_variable_name(real) != is_variable_name(name))
      continue;
    const auto ours = name_parts(real);
    const auto [a, b] = std::ranges::mismatch(theirs, ours);
    if (theirs.size() != ours.size() || a == theirs.end() || !std::equal(a + 1, theirs.end(), b + 1)) continue;
    if ((abbreviates(*a, *b) || abbreviates(*b, *a)) && (code.view<WordIndex>().uses(real) & use::definition))
      return is_a_term(claim, name) ? "" : real;
  }
  return {};
}

// A setting is often only a key in a table. An environment variable is for `stale-env-var` to judge.
std::string_view misspelt_setting(const NameClaim& claim, std::string_view name) {
  const Codebase& code = claim.context.code;
  if (claim.mention.form != Form::span || !is_variable_name(name) || name.size() < long_name) return {};
  const auto real = code.view<NearMisses>().of_name(name, use::string);
  return real.empty() || (code.view<WordIndex>().uses(real) & use::environment) ? "" : real;
}

}  // namespace

std::string_view misspelt_name(const NameClaim& claim, std::string_view name) {
  constexpr Uses defined = use::definition | use::parameter;
  const Codebase& code = claim.context.code;
  const bool is_marked = claim.mention.form < Form::word;
  if (!is_marked && !claim.mention.is_called && name.size() < long_name) return {};
  // A project styles its name as it likes, while its folder and namespace are in lower case.
  if (claim.mention.text == name && !claim.mention.is_called && code.files().is_folder(lower(name))) return {};
  auto real = code.view<NearMisses>().of_name(name, defined);
  if (real.empty()) real = misspelt_setting(claim, name);
  if (!real.empty()) return is_sure_slip(claim, name, real) && !may_be_composed(name, real, code) ? real : "";
  if (!is_marked) return {};
  auto likely = code.view<Lookalikes>().of(name);
  std::erase_if(likely, [&](const Word* word) {
    return !is_the_products(word->text, defined, code) || !is_likely_slip(claim, name, *word);
  });
  if (likely.empty()) return abbreviated_twin(claim, name);
  return likely.size() == 1 && !is_a_term(claim, name) ? likely.front()->text : "";
}

}  // namespace checkdocs::rules
