#include "graph/resolver/subclasses.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "code/literals.h"
#include "graph/word_index.h"

namespace checkdocs {

bool has_subclass(const Symbol& type, const Codebase& code, std::string_view member) {
  if (type.kind != Symbol::Kind::type) return false;
  const auto name = last_name(type.name);
  const auto& words = code.view<WordIndex>();
  const Regex heading(
      fmt::format(R"(\bclass \w+((\[[^\]]*\])?\([^)]*|( final)? *: *public [\w:]*)\b{}\b)", Regex::escape(name)));
  const auto files = member.empty() ? words.files_with(name, use::token) : words.files_with(member, use::definition);
  return std::ranges::any_of(files, [&](const File* file) {
    const bool counts = !member.empty() || file->role() == Role::product || file->role() == Role::example;
    return counts && heading.is_in(file->text().view());
  });
}

}  // namespace checkdocs
