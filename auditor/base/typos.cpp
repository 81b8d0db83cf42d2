#include "base/typos.h"

#include "base/spelling.h"
#include "base/strings.h"

namespace checkdocs {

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
