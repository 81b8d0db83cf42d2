#include "base/typos.h"

#include <tuple>

#include "base/spelling.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

// `Graph`, `graph`, `_graph` and `GRAPH` are four things.
auto style_of(std::string_view name) {
  const auto core = trim(name, "_");
  return std::tuple(!core.empty() && is_upper(core.front()), std::ranges::none_of(core, is_lower),
                    name.find_first_not_of('_'), name.ends_with('_'), contains(core, '_'));
}

}  // namespace

std::string digits_of(std::string_view name) {
  std::string digits(name);
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits;
}

Difference difference_of(std::string_view written, std::string_view real) {
  if (written == real || style_of(written) != style_of(real)) return {};
  const auto theirs = name_parts(written);
  const auto ours = name_parts(real);
  if (join(theirs, "") == join(ours, "")) return {Difference::Kind::spacing};
  if (theirs.size() != ours.size()) return {};
  if (std::ranges::is_permutation(theirs, ours)) return {Difference::Kind::order};
  const auto [a, b] = std::ranges::mismatch(theirs, ours);
  const bool is_letter_apart =
      std::equal(a + 1, theirs.end(), b + 1) && edit_distance(*a, *b, 1) == 1 && digits_of(*a) == digits_of(*b);
  const auto is_plural_of = [](const std::string& many, const std::string& one) {
    return many == one + "s" && !one.ends_with('s');
  };
  if (is_letter_apart && (is_plural_of(*a, *b) || is_plural_of(*b, *a))) return {Difference::Kind::plural};
  return is_letter_apart ? Difference{Difference::Kind::letter, *a, *b} : Difference();
}

bool is_typo_of(std::string_view written, std::string_view real) {
  if (written.size() > real.size() + 1 || real.size() > written.size() + 1) return false;
  if (edit_distance(written, real, 1) != 1 || !is_slip_of(written, real)) return false;
  const auto theirs = name_parts(written);
  const auto ours = name_parts(real);
  const auto [a, b] = std::ranges::mismatch(theirs, ours);
  if (a == theirs.end() || theirs.size() != ours.size() || *a + "s" == *b || *b + "s" == *a) return false;
  // British and American spellings are both in use.
  return replace_all(*a, "z", "s") != replace_all(*b, "z", "s") &&
         replace_all(*a, "our", "or") != replace_all(*b, "our", "or");
}

}  // namespace checkdocs
