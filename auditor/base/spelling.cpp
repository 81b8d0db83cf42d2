#include "base/spelling.h"

#include "base/strings.h"

namespace checkdocs {

std::vector<std::string> name_parts(std::string_view name) {
  std::vector<std::string> parts;
  for (size_t at = 0; at < name.size(); ++at) {
    if (!is_letter(name[at]) && !is_digit(name[at])) continue;
    const char last = at == 0 ? '_' : name[at - 1];
    const bool ends_acronym = at + 2 < name.size() && is_lower(name[at + 1]);
    const bool starts =
        (!is_letter(last) && !is_digit(last)) || (is_upper(name[at]) && (is_lower(last) || ends_acronym));
    if (starts) parts.emplace_back();
    parts.back() += lower(name[at]);
  }
  return parts;
}

bool is_slip_of(std::string_view written, std::string_view real) {
  if (written == real) return false;
  auto ours = name_parts(real);
  // The more words agree, the less is the one that differs a word in its own right.
  const size_t shortest_word = ours.size() >= 4 ? 4 : 5;
  auto theirs = name_parts(written);
  if (join(ours, "") == join(theirs, "")) return true;
  if (ours.size() != theirs.size()) return false;
  if (ours.size() >= 3 && std::is_permutation(ours.begin(), ours.end(), theirs.begin())) return ours[0] == theirs[0];

  const auto [a, b] = std::mismatch(ours.begin(), ours.end(), theirs.begin());
  if (a == ours.end() || !std::equal(a + 1, ours.end(), b + 1)) return false;
  const std::string both = *a + *b;
  if (std::min(a->size(), b->size()) < shortest_word || std::any_of(both.begin(), both.end(), is_digit)) return false;
  // Another first letter makes another word (`sgemm`, `dgemm`), and so does another ending (`encode`, `encoder`).
  const bool is_plural = *a + "s" == *b || *b + "s" == *a;
  return is_plural || (a->front() == b->front() && a->back() == b->back() && edit_distance(*a, *b, 1) == 1);
}

double shared_parts(std::string_view a, std::string_view b) {
  const auto first = name_parts(a);
  const auto second = name_parts(b);
  const auto common = std::count_if(first.begin(), first.end(), [&](const auto& part) { return holds(second, part); });
  return static_cast<double>(common) / static_cast<double>(std::max({first.size(), second.size(), size_t{1}}));
}

}  // namespace checkdocs
