#include "graph/names/api_uses.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "code/words.h"

namespace checkdocs {
namespace {

struct PageWords {
  std::unordered_set<std::string_view> all;
};

PageWords read_page_words(const File& page) {
  PageWords words;
  for (const Word& word : scan_words(Language::other, page.text().view())) words.all.insert(word.text);
  return words;
}

bool may_have(const File& file, std::string_view word) {
  return !is_doc(file.language()) || file.facts(read_page_words).all.contains(word);
}

// The qualifier of the word at `range`, if that ends the target of a role of Sphinx or MyST, or of a cross-reference of
// mkdocstrings or doc-builder.
std::optional<std::string_view> qualifier_of_target(std::string_view text, Span range) {
  static const Regex lead(
      R"((?:[:{](?:py:|cpp:)?(?:class|func|meth|attr|exc|data|obj|any|struct)[:}]`(?:[^`<\n]*<)?|\]\[|\[`)~?([\w.:]*)$)");
  static const Regex rest(R"(^(\(\))?(>?`(\]?([^(\[\]]|$)|\]\[\])|\]))");
  constexpr size_t reach = 120;
  const size_t begin = range.begin - std::min(range.begin, reach);
  const Match match = lead.find(text.substr(begin, range.begin - begin));
  return match && rest.is_in(text.substr(range.end, reach)) ? std::optional(trim(match[1], ".:")) : std::nullopt;
}

std::string spelling_of(const PublicMember& member, std::string_view owner) {
  return name_parts(member.name).size() > 1 ? member.name : fmt::format("{}.{}", after_last(owner, "."), member.name);
}

}  // namespace

bool has_distinct_name(const PublicMember& member) {
  return !member.symbol.parent && (name_parts(member.name).size() > 1 || is_upper(member.name.front()));
}

Place mention_in(const std::vector<const File*>& pages, const PublicMember& member, std::string_view owner) {
  const std::string spelling = spelling_of(member, owner);
  for (const File* page : pages) {
    const size_t at = may_have(*page, member.name) ? find_word(page->text().view(), spelling) : npos;
    if (at != npos) return {page, {at, at + spelling.size()}};
  }
  return {};
}

bool is_explained_in(const std::vector<const File*>& pages, const PublicMember& member, std::string_view owner) {
  constexpr size_t fewest = 3;
  const std::string spelling = spelling_of(member, owner);
  return std::ranges::any_of(pages, [&](const File* page) {
    const auto text = may_have(*page, member.name) ? page->text().view() : std::string_view();
    size_t count = 0;
    for (size_t at = find_word(text, spelling); at != npos; at = find_word(text, spelling, at + 1)) ++count;
    return count >= fewest;
  });
}

Place reference_in(const std::vector<const File*>& files, const PublicMember& member, std::string_view owner) {
  const bool is_telling = has_distinct_name(member) || name_parts(member.name).size() > 1;
  for (const File* file : files) {
    const auto text = may_have(*file, member.name) ? file->text().view() : std::string_view();
    const Span own = file == member.symbol.place.file ? member.symbol.definition->node.span() : Span();
    for (size_t at = find_word(text, member.name); at != npos; at = find_word(text, member.name, at + 1)) {
      const Span range{at, at + member.name.size()};
      const auto qualifier = own.contains(range) ? std::nullopt : qualifier_of_target(text, range);
      if (!qualifier) continue;
      const auto holder = after_last(*qualifier, ".");
      const bool is_ours = find_word(owner, holder) != npos || find_word(member.symbol.name, holder) != npos;
      if (holder.empty() ? is_telling : is_ours) return {file, range};
    }
  }
  return {};
}

}  // namespace checkdocs
