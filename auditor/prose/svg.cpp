#include <pugixml.hpp>

#include "base/strings.h"
#include "prose/formats.h"
#include "prose/prose_writer.h"

namespace checkdocs {
namespace {

// The next node in reading order that is inside `root`.
pugi::xml_node next_node(pugi::xml_node node, pugi::xml_node root, bool descend) {
  if (descend && node.first_child()) return node.first_child();
  while (node != root && !node.next_sibling()) node = node.parent();
  return node == root ? pugi::xml_node() : node.next_sibling();
}

std::string_view local_name(pugi::xml_node node) { return after_last(node.name(), ":"); }

bool starts_line(pugi::xml_node node) {
  const auto name = local_name(node);
  if (name != "tspan") return is_one_of(name, {"br", "div", "p"});
  return node.attribute("x") || node.attribute("y") || node.attribute("dy");
}

void add_label(Document& document, pugi::xml_node element) {
  Excerpt text;
  for (auto node = element.first_child(); node; node = next_node(node, element, local_name(node) != "style")) {
    if (starts_line(node) && !text.empty() && !text.view().ends_with('\n')) text.append("\n", text.source().end);
    if (node.type() != pugi::node_pcdata && node.type() != pugi::node_cdata) continue;
    const Excerpt raw(node.value(), static_cast<size_t>(node.offset_debug()));
    if (!trim(raw.view()).empty()) {
      text.append(node.type() == pugi::node_pcdata ? resolve_entities(raw) : raw);
    } else if (!text.empty() && !is_space(text.view().back())) {
      text.append(" ", raw.source());
    }
  }
  text = text.slice(trim(text.view()));
  if (text.empty()) return;
  document.blocks[add_block(document, Block::Kind::label, no_block, text.source())].text = std::move(text);
}

}  // namespace

void parse_svg(std::string_view text, Document& document) {
  if (!contains(text, "text") && !contains(text, "foreignObject")) return;
  // With no escapes or line ends resolved, a node's offset is that of the file.
  constexpr unsigned options = pugi::parse_cdata | pugi::parse_comments | pugi::parse_ws_pcdata;
  pugi::xml_document xml;
  if (const auto result = xml.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8); !result) {
    document.problem = "it is not valid XML: " + lower(result.description());
    return;
  }
  pugi::xml_node labelled;  // the latest `switch`, whose later children are fallbacks for its first
  for (auto node = xml.first_child(); node;) {
    const bool is_label = is_one_of(local_name(node), {"text", "foreignObject"});
    if (is_label && node.parent() != labelled) add_label(document, node);
    if (is_label && local_name(node.parent()) == "switch") labelled = node.parent();
    if (node.type() == pugi::node_comment) {
      const Excerpt comment(node.value(), static_cast<size_t>(node.offset_debug()));
      const BlockId id = add_block(document, Block::Kind::comment, no_block, comment.source());
      document.blocks[id].text = comment.slice(trim(comment.view()));
    }
    node = next_node(node, xml, !is_label && !(labelled && node.parent() == labelled));
  }
}

}  // namespace checkdocs
