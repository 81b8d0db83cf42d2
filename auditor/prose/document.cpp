#include "prose/document.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/strings.h"
#include "base/url.h"
#include "prose/formats.h"
#include "prose/prose_writer.h"
#include "prose/rst.h"

namespace checkdocs {
namespace {

// The links and ids of `raw` directives, in RST and MyST alike.
void read_raw_html(Document& document) {
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::directive || block.name != "raw" || block.argument.view() != "html") continue;
    for (const HtmlToken& token : tokenize_html(block.text)) add_attributes(document, token, document.id_of(block));
  }
}

// A picture on the web, and where a click on a picture leads. A picture's file is a Reference.
void read_picture_links(Document& document) {
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::directive || !is_one_of(block.name, {"image", "figure"})) continue;
    const BlockId id = document.id_of(block);
    const auto is_one_word = [](const Excerpt& text) { return split_words(text.view()).size() == 1; };
    if (split_url(block.argument.view()).is_web() && is_one_word(block.argument))
      document.links.push_back({Link::Kind::image, block.argument, id});
    const Excerpt* target = block.option("target");
    if (target && is_one_word(*target) && !target->view().ends_with('_'))
      document.links.push_back({Link::Kind::link, *target, id});
  }
}

void assign_sections(Document& document) {
  std::vector<BlockId> headings;  // the open ones, by rank
  for (Block& block : document.blocks) {
    const bool is_heading = block.kind == Block::Kind::heading;
    while (is_heading && !headings.empty() && document.blocks[headings.back()].level >= block.level)
      headings.pop_back();
    block.section = headings.empty() ? no_block : headings.back();
    if (is_heading) headings.push_back(document.id_of(block));
  }
}

// After `default-domain`, a directive that names no domain is that one's, and not Python's.
void apply_default_domain(Document& document) {
  std::string domain;
  for (Block& block : document.blocks) {
    if (block.kind != Block::Kind::directive) continue;
    if (block.name == "default-domain") domain = trim(block.argument.view());
    if (!domain.empty() && domain != "py" &&
        is_one_of(block.name,
                  {"class",     "struct",  "union",  "function",  "method",         "member",       "var",
                   "attribute", "data",    "type",   "enum",      "enum-class",     "enum-struct",  "enumerator",
                   "macro",     "concept", "module", "namespace", "namespace-push", "namespace-pop"}))
      block.name = domain + ":" + block.name;
  }
}

}  // namespace

const Excerpt* Block::option(std::string_view option_name) const {
  for (const auto& candidate : options) {
    if (candidate.name == option_name) return &candidate.value;
  }
  return nullptr;
}

BlockId Document::end_of(BlockId id) const {
  BlockId end = id + 1;
  while (end < blocks.size() && blocks[end].parent != no_block && blocks[end].parent >= id) ++end;
  return end;
}

std::vector<const Block*> Document::children(const Block& block) const {
  std::vector<const Block*> found;
  const BlockId id = id_of(block);
  for (BlockId child = id + 1, end = end_of(id); child < end; ++child) {
    if (blocks[child].parent == id) found.push_back(&blocks[child]);
  }
  return found;
}

const Block* Document::enclosing(const Block& block, Block::Kind kind) const {
  const Block* ancestor = at(block.parent);
  while (ancestor && ancestor->kind != kind) ancestor = at(ancestor->parent);
  return ancestor;
}

Document parse_document(Language language, std::string_view text) {
  Document document{.language = language};
  size_t budget = markdown_budget;
  if (text.size() > limits::doc_bytes) {
    document.problem = fmt::format("it is larger than {} MiB", limits::doc_bytes >> 20);
  } else if (language == Language::markdown) {
    parse_markdown(Excerpt(text, 0), document, budget);
  } else if (language == Language::rst) {
    parse_rst(Excerpt(text, 0), no_block, document);
  } else if (language == Language::notebook) {
    parse_notebook(text, document);
  } else if (language == Language::svg) {
    parse_svg(text, document);
  }
  read_raw_html(document);
  read_picture_links(document);
  assign_sections(document);
  apply_default_domain(document);
  return document;
}

}  // namespace checkdocs
