#include "prose/references.h"

#include <optional>

#include "base/glob.h"
#include "base/regex.h"
#include "base/strings.h"
#include "base/url.h"
#include "prose/slugs.h"

namespace checkdocs {
namespace {

using Kind = Reference::Kind;

std::optional<Kind> kind_of_role(std::string_view role) {
  role = without_prefix(role, "std:");
  if (role == "ref" || role == "numref") return Kind::label;
  if (role == "term") return Kind::term;
  if (role == "doc") return Kind::page;
  if (role == "download") return Kind::file;
  return std::nullopt;
}

std::optional<Kind> kind_of_directive(const Block& directive) {
  const std::string& name = directive.name;
  if (is_one_of(name, {"include", "mdinclude"})) {
    return directive.option("literal") || directive.option("code") ? Kind::file : Kind::include;
  }
  if (name == "snippet") return Kind::snippet;
  if (name == "literalinclude") return Kind::file;
  if (name == "image" || name == "figure") return Kind::image;
  return std::nullopt;
}

void add_contents(References& references, const Block& toctree, BlockId id) {
  static const Regex titled(R"(.*\S\s*<([^<>]+)>)");
  for (const auto line : split_lines(toctree.text.view())) {
    const Match match = titled.match(trim(line));
    const auto entry = match ? match[1] : trim(line);
    const bool is_comment = entry.starts_with(".. ") || entry.starts_with('%') || entry.starts_with("<!--");
    if (entry.empty() || entry == "self" || is_comment || !split_url(entry).is_relative()) continue;
    const bool is_pattern = !match && toctree.option("glob") && is_glob(entry);
    references.all.push_back({is_pattern ? Kind::contents_pattern : Kind::contents, toctree.text.slice(entry), id});
  }
}

void add_directive(References& references, const Block& directive, BlockId id) {
  const auto add = [&](Kind kind, const Excerpt& text, std::string_view part) {
    part = trim(part);
    if (!part.empty() && split_url(part).is_relative()) references.all.push_back({kind, text.slice(part), id});
  };
  if (directive.name == "toctree") add_contents(references, directive, id);
  if (const auto kind = kind_of_directive(directive)) {
    const auto argument = directive.argument.view();
    add(*kind, directive.argument, kind == Kind::snippet ? before(argument, ":") : argument);
  }
  if (const Excerpt* file = directive.option("file"); file && is_one_of(directive.name, {"csv-table", "raw"})) {
    add(Kind::file, *file, file->view());
  }
  // The cards and buttons of sphinx-design.
  const Excerpt* link = directive.option("link");
  const Excerpt* type = directive.option("link-type");
  if (const auto kind = link && type ? kind_of_role(type->view()) : std::nullopt) add(*kind, *link, link->view());
  // Those of themes, which give the address of a built page.
  for (const auto& [option, value] : directive.options) {
    if (!type && option.ends_with("link") && value.view().ends_with(".html")) add(Kind::page, value, value.view());
  }
}

}  // namespace

References read_references(const Document& document) {
  References references;
  for (const Block& block : document.blocks) {
    if (block.kind == Block::Kind::directive) add_directive(references, block, document.id_of(block));
    for (const Inline& mark : block.inlines) {
      const auto kind = mark.kind == Inline::Kind::role ? kind_of_role(mark.role) : std::nullopt;
      if (!kind || mark.target.view().starts_with('!') || contains(mark.target.view(), "://")) continue;
      references.all.push_back({*kind, mark.target, document.id_of(block)});
    }
  }
  return references;
}

std::string reference_key(std::string_view name) { return lower_case(join(split_words(name), " ")); }

std::vector<std::string_view> scan_labels(std::string_view text) {
  static const Regex label(
      R"((?m)\.\. +_`?([^\n:`]+(?::[^\s`:][^\n:`]*)*)`?:|^[ \t]*(?:\((.+)\)=|:name: +(.+))[ \t]*$)");
  std::vector<std::string_view> names;
  if (!contains(text, ".. _") && !contains(text, ")=\n") && !contains(text, ":name: ")) return names;
  for (const Match& match : label.find_all(text)) {
    names.push_back(!match[1].empty() ? match[1] : !match[2].empty() ? match[2] : match[3]);
  }
  return names;
}

}  // namespace checkdocs
