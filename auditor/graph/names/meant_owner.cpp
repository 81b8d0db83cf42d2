#include "graph/names/meant_owner.h"

#include <fmt/format.h>

#include "base/typos.h"
#include "graph/names/lookalikes.h"
#include "graph/resolver/modules.h"
#include "graph/resolver/resolver.h"

namespace checkdocs {
namespace {

// Projects that mirror another's interface often differ from its name by a first or a last letter.
bool is_slip_in_owner(std::string_view name, std::string_view owner, std::string_view real) {
  const auto kind = difference_of(owner, real).kind;
  if (kind == Difference::Kind::other || kind == Difference::Kind::order) return false;
  if (is_upper(owner[0])) return owner[0] == real[0];
  const bool is_deep = std::ranges::count(name, '.') > 2;
  return is_deep || (owner[0] == real[0] && !owner.starts_with(real) && !real.starts_with(owner));
}

}  // namespace

std::string_view meant_owner(std::string_view name, const Codebase& code) {
  constexpr size_t shortest_owner = 5;
  const auto& words = code.view<WordIndex>();
  const auto owner = before(before(name, "."), "::");
  if (owner.size() < shortest_owner || words.is_alive(owner) || !words.is_complete() || is_standard_module(owner))
    return {};
  auto meant = code.view<Lookalikes>().of(owner);
  std::erase_if(meant, [&](const Word* real) {
    return real->text.size() <= shortest_owner || !is_slip_in_owner(name, owner, real->text) ||
           !code.view<Resolver>().resolve(fmt::format("{}{}", real->text, name.substr(owner.size()))).found();
  });
  return meant.size() == 1 ? meant.front()->text : "";
}

}  // namespace checkdocs
