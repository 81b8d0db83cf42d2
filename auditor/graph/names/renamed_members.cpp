#include "graph/names/renamed_members.h"

#include <fmt/format.h>

#include "base/spelling.h"
#include "base/strings.h"
#include "code/literals.h"
#include "graph/word_index.h"

namespace checkdocs {

std::optional<Removal> renaming_of_member(const Symbol& owner, std::string_view name, const Codebase& code) {
  // A base may well have a plain word.
  if (owner.kind != Symbol::Kind::type || owner.language != Language::python || name_parts(name).size() < 2)
    return std::nullopt;
  const auto& words = code.view<WordIndex>();
  if (words.is_alive(name) || !words.is_complete()) return std::nullopt;
  auto removal = code.view<History>().removal_of_name(name);
  if (!removal || removal->successor.empty()) return std::nullopt;
  // By its short name, since each platform may have its own class.
  const auto member = fmt::format("{}.{}", last_name(owner.name), removal->successor);
  if (!code.view<Resolver>().resolve(member, {.language = owner.language}).found()) return std::nullopt;
  return removal;
}

}  // namespace checkdocs
