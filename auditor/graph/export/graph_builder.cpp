#include "graph/export/graph_builder.h"

#include "base/path.h"

namespace checkdocs {

const std::string& GraphBuilder::add_node(const std::string& id, std::string_view label, std::string_view type,
                                          Place place) {
  GraphData::Node& node = nodes_[id];
  if (node.id.empty() || (place && node.source_file.empty())) {
    node = {id, std::string(label), std::string(type), place ? place.file->path() : "", place ? place.line() : 0};
  }
  return node.id;
}

std::pair<std::string, std::string> GraphBuilder::type_and_name_of(const File& file) const {
  if (is_doc(file.language())) return {"page", file.path()};
  if (file.role() == Role::test) return {"test_file", file.path()};
  std::string module = resolver_.module_of(file);
  if (module.empty()) return {"file", file.path()};
  return {"module", std::move(module)};
}

const std::string& GraphBuilder::add_file(const File& file) {
  const auto [type, name] = type_and_name_of(file);
  return add_node(type + "::" + name, name_of(name), type, {&file, {}});
}

std::string GraphBuilder::id_of(const File& file) const {
  const auto [type, name] = type_and_name_of(file);
  return type + "::" + name;
}

std::string id_of(const Symbol& symbol) {
  switch (symbol.kind) {
    case Symbol::Kind::module:
      return "module::" + symbol.name;
    case Symbol::Kind::type:
      return "class::" + symbol.name;
    default:
      return "function::" + symbol.name;
  }
}

void GraphBuilder::add_edge(const std::string& source, const std::string& target, std::string_view relationship,
                            size_t order) {
  if (source != target) edges_.try_emplace({source, target, std::string(relationship)}, order);
}

void GraphBuilder::copy_edges(const std::string& source, const std::string& heir, std::string_view relationship) {
  for (auto edge = edges_.lower_bound({source, "", ""}); edge != edges_.end(); ++edge) {
    const auto& [from, to, kind] = edge->first;
    if (from != source) break;
    if (kind == relationship) add_edge(heir, to, kind, edge->second);
  }
}

GraphData GraphBuilder::build(const std::map<std::string, std::string>& new_ids) const {
  const auto final_id = [&](const std::string& id) {
    const std::string* renamed = lookup(new_ids, id);
    return renamed ? *renamed : id;
  };
  GraphData graph;
  for (const auto& [id, node] : nodes_) graph.nodes.emplace_back(node).id = final_id(id);
  for (const auto& [edge, order] : edges_) {
    const auto& [source, target, relationship] = edge;
    if (nodes_.contains(source) && nodes_.contains(target)) {
      graph.edges.push_back({final_id(source), final_id(target), relationship, order});
    }
  }
  if (new_ids.empty()) return graph;
  std::ranges::sort(graph.nodes, {}, &GraphData::Node::id);
  std::ranges::sort(graph.edges, {},
                    [](const GraphData::Edge& edge) { return std::tie(edge.source, edge.target, edge.relationship); });
  return graph;
}

}  // namespace checkdocs
