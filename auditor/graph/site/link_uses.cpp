#include "graph/site/link_uses.h"

#include "base/regex.h"
#include "base/strings.h"
#include "prose/references.h"

namespace checkdocs {
namespace {

struct UsedLabels {
  StringSet keys;
  bool has_prose = false;
};

UsedLabels read_used_labels(const File& page) {
  static const Regex bracketed(R"((?m)^[ \t>]*\[[^\[\]]+\]:|\[[^\[\]]*\](?:\(|\[([^\[\]]+)\])|\[([^\[\]]+)\])");
  const Document& document = page.document();
  UsedLabels used{.has_prose = std::ranges::any_of(document.blocks, &Block::is_prose)};
  for (const Link& link : document.links) {
    if (link.kind == Link::Kind::named) used.keys.insert(reference_key(link.target.view()));
  }
  if (page.language() != Language::markdown) return used;
  for (const Match& match : bracketed.find_all(page.text().view()))
    used.keys.insert(reference_key(match[match[1].empty() ? 2 : 1]));
  return used;
}

// The label that is given to a link's target, or empty if it stands in no definition.
std::string_view label_of(const File& page, const Link& link) {
  static const Regex markdown(R"((?:^|\n)[ \t]*\[([^\[\]\n]+)\]:\s*<?$)");
  static const Regex rst(R"(\.\. _`?([^_\n`][^\n`]*)`?:\s+$)");
  constexpr size_t reach = 200;
  const size_t begin = link.target.source().begin;
  const auto lead = page.text().slice({begin - std::min(begin, reach), begin});
  return (page.language() == Language::rst ? rst : markdown).find(lead)[1];
}

}  // namespace

bool is_unused_definition(const File& page, const Link& link, const Inclusions& inclusions) {
  const auto label = label_of(page, link);
  // A file of nothing but definitions is there for pages to which the build appends it.
  if (label.empty() || !page.facts(read_used_labels).has_prose) return false;
  const std::string key = reference_key(label);
  return std::ranges::none_of(inclusions.neighbours_of(page), [&](const File* part) {
    return inclusions.is_incomplete(*part) || part->facts(read_used_labels).keys.contains(key);
  });
}

}  // namespace checkdocs
