// Pages, from their bytes to a Document, and on through the readers of claims.
#include "base/strings.h"
#include "base/text.h"
#include "base/unicode.h"
#include "prose/api_entries.h"
#include "prose/commands.h"
#include "prose/listings.h"
#include "prose/mentions.h"
#include "prose/references.h"
#include "prose/slugs.h"
#include "prose/snippets.h"
#include "prose/stance.h"
#include "prose/stated_values.h"
#include "prose/stated_versions.h"
#include "prose/support_claims.h"
#include "tests/fuzz/targets.h"

namespace checkdocs::fuzz {
namespace {

void check_excerpt(const Excerpt& excerpt, std::string_view file) {
  require(lies_in(excerpt.source(), file), "an excerpt lies in its file");
  for (const auto word : split_words(excerpt.view())) {
    require(lies_in(excerpt.source(word), file), "a word of an excerpt lies in its file");
  }
}

void check_block(const Document& document, const Block& block, std::string_view file) {
  const BlockId id = document.id_of(block);
  require(lies_in(block.span, file), "a block lies in its file");
  require(block.parent == no_block || block.parent < id, "a parent comes before its children");
  require(block.parent == no_block || id < document.end_of(block.parent), "a block's descendants follow it in one run");
  require(block.section == no_block || document.blocks.at(block.section).kind == Block::Kind::heading,
          "a section is a heading");
  check_excerpt(block.text, file);
  check_excerpt(block.argument, file);
  for (const Option& option : block.options) check_excerpt(option.value, file);
  size_t start = 0;
  for (const Inline& marked : block.inlines) {
    require(lies_in(marked.range, block.text.view()), "an inline lies in its block's text");
    require(start <= marked.range.begin, "inlines are sorted by their start");
    start = marked.range.begin;
    check_excerpt(marked.target, file);
  }
}

void check_document(const Document& document, std::string_view file) {
  for (const Block& block : document.blocks) check_block(document, block, file);
  for (const Link& link : document.links) {
    require(link.block == no_block || document.at(link.block), "a link's block exists");
    check_excerpt(link.target, file);
  }
  for (const Anchor& anchor : document.anchors) require(lies_in(anchor.span, file), "an anchor lies in its file");
}

void check_names(const Document& document, std::string_view file) {
  const Stances stances = read_stances(document);
  for (const Mention& mention : find_mentions(document)) {
    require(lies_in(mention.span, file), "a mention lies in its file");
    stance_at(stances, document, document.blocks.at(mention.block), mention.offset);
  }
  for (const ApiEntry& entry : read_api_entries(document).all) {
    require(lies_in(entry.name_range, entry.text.view()), "an entry's name lies in its text");
    require(lies_in(entry.argument_range.value_or(Span()), entry.text.view()), "an entry's arguments lie in its text");
  }
  for (const Listing& listing : listings_of(document)) {
    for (const auto& entry : listing.entries) require(lies_in(entry.listed.span, file), "a name lies in its file");
  }
  for (const Slug& slug : heading_slugs(document, file, Renderer::github)) {
    require(lies_in(slug.span, file), "a heading lies in its file");
  }
  for (const Reference& reference : read_references(document).all) check_excerpt(reference.target, file);
}

void check_statements(const Document& document, std::string_view file) {
  for (const Block& block : document.blocks) {
    for (const Snippet& snippet : snippets_of(document, block)) check_excerpt(snippet.code, file);
  }
  for (const Command& command : read_commands(document).all) {
    for (const ShellWord& word : command.words) check_excerpt(word.text, file);
  }
  for (const StatedValue& stated : read_stated_values(document).all) check_excerpt(stated.value, file);
  for (const StatedVersion& stated : read_stated_versions(document, {"kiln"})) check_excerpt(stated.version, file);
  for (const SupportStatement& statement : read_support_statements(document, {})) {
    for (const auto& name : statement.names) require(lies_in(name.span, file), "an op lies in its file");
  }
}

void check_page(Language language, std::string_view input) {
  const Text text{std::string(input)};
  require(is_utf8(text.view()) && !contains(text.view(), '\r'), "a text is UTF-8 with LF line ends");
  const Document document = parse_document(language, text.view());
  check_document(document, text.view());
  check_names(document, text.view());
  check_statements(document, text.view());
}

}  // namespace

void markdown(std::string_view input) { check_page(Language::markdown, input); }

void rst(std::string_view input) { check_page(Language::rst, input); }

void notebook(std::string_view input) { check_page(Language::notebook, input); }

}  // namespace checkdocs::fuzz
