#include "graph/graph_builder.h"

namespace checkdocs {

const std::string& GraphBuilder::add_node(const std::string& id, std::string_view label, std::string_view type,
                                          Place place) {
  GraphData::Node& node = nodes_[id];
  if (node.id.empty() || (place && node.source_file.empty())) {
    node = {id, std::string(label), std::string(type), place ? place.file->path() : "", place ? place.line() : 0};
  }
  return node.id;
}

void GraphBuilder::add_edge(const std::string& source, const std::string& target, std::string_view relationship) {
  if (source != target) edges_.emplace(source, target, relationship);
}

GraphData GraphBuilder::build() const {
  GraphData graph;
  for (const auto& [id, node] : nodes_) graph.nodes.push_back(node);
  for (const auto& [source, target, relationship] : edges_) {
    if (nodes_.contains(source) && nodes_.contains(target)) graph.edges.push_back({source, target, relationship});
  }
  return graph;
}

}  // namespace checkdocs
