#include "reports/graph.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "reports/report_json.h"

namespace checkdocs {
namespace {

std::string dot_string(std::string_view text) {
  return '"' + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", " ") + '"';
}

}  // namespace

Json graph_to_json(const GraphData& graph) {
  Json nodes = Json::array();
  for (const auto& node : graph.nodes) {
    const bool has_place = !node.source_file.empty();
    nodes.push_back({{"id", node.id},
                     {"label", node.label},
                     {"type", node.type},
                     {"source_file", has_place ? Json(node.source_file) : Json()},
                     {"line", has_place ? Json(node.line) : Json()}});
  }
  Json edges = Json::array();
  for (const auto& edge : graph.edges) {
    edges.push_back({{"source", edge.source}, {"target", edge.target}, {"relationship", edge.relationship}});
    if (edge.order != 0) edges.back()["order"] = edge.order;
  }
  const Json commit = graph.source_commit.empty() ? Json() : Json(graph.source_commit);
  const Json url = graph.repository_url.empty() ? Json() : Json(graph.repository_url);
  return {{"metadata", {{"source_commit", commit}, {"repository_url", url}}},
          {"nodes", std::move(nodes)},
          {"edges", std::move(edges)}};
}

std::string render_graph_json(const GraphData& graph) { return dump(graph_to_json(graph)); }

std::string render_graph_dot(const GraphData& graph) {
  std::string out = "digraph knowledge {\n  rankdir=LR;\n  node [shape=box];\n";
  for (const auto& node : graph.nodes) {
    out +=
        fmt::format("  {} [label={}, class={}];\n", dot_string(node.id), dot_string(node.label), dot_string(node.type));
  }
  for (const auto& edge : graph.edges) {
    out += fmt::format("  {} -> {} [label={}];\n", dot_string(edge.source), dot_string(edge.target),
                       dot_string(edge.relationship));
  }
  return out + "}\n";
}

}  // namespace checkdocs
