#include "config/graph_spec.h"

#include "base/strings.h"
#include "config/setting.h"

namespace checkdocs {
namespace {

std::string read_template(const Setting& setting) {
  static const Regex placeholder(R"(\{([^{}]*)\})");
  const std::vector<std::string> known{"name", "written", "owner", "file"};
  std::string text = setting.text();
  for (const Match& match : placeholder.find_all(text)) {
    if (!holds(known, match[1])) setting.fail(unknown_word("placeholder", match[1], known));
  }
  return text;
}

NodeTemplate read_node(const Setting& table) {
  table.allow_keys({"id", "type", "label"});
  NodeTemplate node{read_template(table.required("id")), table.required("type").text(), read_template(table["label"])};
  if (node.id.empty()) table["id"].fail("an id cannot be empty");
  if (node.label.empty()) node.label = contains(node.id, "::") ? after(node.id, "::") : node.id;
  return node;
}

GraphMapping read_mapping(const Setting& entry, const NamedSets& sets) {
  entry.allow_keys({"set", "node", "relationship", "target", "ordered"});
  GraphMapping mapping{.set = read_set(entry.required("set"), sets),
                       .node = read_node(entry.required("node")),
                       .ordered = entry["ordered"].flag()};
  if (entry["relationship"] || entry["target"] || mapping.ordered) {
    mapping.relationship = entry.required("relationship").text();
    mapping.target = read_node(entry.required("target"));
  }
  return mapping;
}

}  // namespace

void read_graph_spec(const Setting& table, const NamedSets& sets, GraphSpec& spec) {
  if (!table) return;
  table.allow_keys({"short-class-ids", "mapping"});
  spec.short_class_ids = table["short-class-ids"].flag(spec.short_class_ids);
  for (const Setting& entry : table["mapping"].items()) spec.mappings.push_back(read_mapping(entry, sets));
}

}  // namespace checkdocs
