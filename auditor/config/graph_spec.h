// What a config adds to the knowledge graph. graph/export_mappings.h does it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/set_spec.h"

namespace checkdocs {

// In `id` and `label`, `{name}`, `{written}`, `{owner}` and `{file}` stand for those of a set's member.
struct NodeTemplate {
  std::string id;
  std::string type;
  std::string label;
};

// Each member of a set becomes a node, and perhaps an edge to a second one.
struct GraphMapping {
  SetSpec set;
  NodeTemplate node;
  std::string relationship;
  std::optional<NodeTemplate> target;
  bool ordered = false;
};

struct GraphSpec {
  bool short_class_ids = false;
  std::vector<GraphMapping> mappings;
};

// Adds what one config file has under `[graph]`.
void read_graph_spec(const Setting& table, const NamedSets& sets, GraphSpec& spec);

}  // namespace checkdocs
