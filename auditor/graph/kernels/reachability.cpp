#include "graph/kernels/reachability.h"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/range/iterator_range.hpp>
#include <unordered_set>

namespace checkdocs {
namespace {

using SparseGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc, boost::no_property, VertexId>;

struct IsPassable {
  const SparseGraph* graph = nullptr;
  bool through_doubt = false;
  size_t device = 0;  // as in an Arc

  bool operator()(SparseGraph::edge_descriptor edge) const {
    const Arc& arc = (*graph)[edge];
    return (arc.is_certain || through_doubt) && (device == 0 || arc.device == 0 || arc.device == device);
  }
};

SparseGraph graph_of(const std::vector<Arc>& arcs, size_t vertex_count) {
  std::vector<std::pair<VertexId, VertexId>> ends;
  ends.reserve(arcs.size());
  for (const Arc& arc : arcs) ends.emplace_back(arc.from, arc.to);
  return {boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), arcs.begin(),
          static_cast<VertexId>(vertex_count)};
}

}  // namespace

struct Reachability::Graph {
  SparseGraph sparse;

  template <typename Visit>
  void each_certain(VertexId vertex, const Visit& visit) const {
    for (const auto edge : boost::make_iterator_range(out_edges(vertex, sparse))) {
      if (sparse[edge].is_certain) visit(sparse[edge].to);
    }
  }
};

std::vector<VertexId> Paths::path_to(VertexId vertex) const {
  if (!reaches(vertex)) return {};
  std::vector<VertexId> path{vertex};
  while (previous_[path.back()] != path.back()) path.push_back(previous_[path.back()]);
  std::reverse(path.begin(), path.end());
  return path;
}

Reachability::Reachability(const Codebase& code) : ops_(code.view<Ops>()), code_(link_code(code)) {
  graph_ = std::make_unique<Graph>(Graph{graph_of(code_.arcs, code_.vertices.size())});
  code_.arcs = std::vector<Arc>();
}

Reachability::~Reachability() = default;

Paths Reachability::search(std::span<const VertexId> roots, Passage passage) const {
  const auto& devices = ops_.devices();
  const size_t device = std::find(devices.begin(), devices.end(), passage.device) - devices.begin() + 1;
  const IsPassable is_passable{&graph_->sparse, passage.through_doubt, passage.device.empty() ? 0 : device};

  std::vector<VertexId> previous(code_.vertices.size(), no_vertex);
  for (const VertexId root : roots) previous[root] = root;
  std::vector<boost::default_color_type> colors(previous.size(), boost::white_color);
  boost::queue<VertexId> queue;
  boost::breadth_first_visit(
      boost::make_filtered_graph(graph_->sparse, is_passable), roots.begin(), roots.end(), queue,
      boost::make_bfs_visitor(boost::record_predecessors(previous.data(), boost::on_tree_edge())), colors.data());
  return Paths(std::move(previous));
}

std::vector<VertexId> Reachability::test_side_of(std::span<const VertexId> roots) const {
  // One test's scope is a tiny part of the graph, so this keeps no table of every vertex.
  std::unordered_set<VertexId> seen(roots.begin(), roots.end());
  std::vector<VertexId> found(roots.begin(), roots.end());
  for (size_t at = 0; at < found.size(); ++at) {
    graph_->each_certain(found[at], [&](VertexId next) {
      if (code_.vertices[next].is_test_side && seen.insert(next).second) found.push_back(next);
    });
  }
  std::erase_if(found, [&](VertexId vertex) { return !code_.vertices[vertex].unit; });
  return found;
}

std::vector<VertexId> Reachability::referents_of(VertexId vertex) const {
  std::vector<VertexId> found;
  graph_->each_certain(vertex, [&](VertexId next) {
    if (code_.vertices[next].unit || code_.vertices[next].op) return found.push_back(next);
    graph_->each_certain(next, [&](VertexId definition) { found.push_back(definition); });
  });
  return found;
}

}  // namespace checkdocs
