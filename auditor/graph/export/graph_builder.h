#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>

#include "graph/resolver/resolver.h"
#include "model/graph_data.h"

namespace checkdocs {

std::string id_of(const Symbol& symbol);

// Collects nodes and edges in any order, with repeats.
class GraphBuilder {
 public:
  explicit GraphBuilder(const Resolver& resolver) : resolver_(resolver) {}

  // The first to give a node a place describes it. These return the id.
  const std::string& add_node(const std::string& id, std::string_view label, std::string_view type, Place place = {});
  const std::string& add_file(const File& file);
  void add_edge(const std::string& source, const std::string& target, std::string_view relationship, size_t order = 0);
  // Gives `heir` the edges of one relationship that leave `source`.
  void copy_edges(const std::string& source, const std::string& heir, std::string_view relationship);

  std::string id_of(const File& file) const;
  const std::map<std::string, GraphData::Node>& nodes() const { return nodes_; }

  // Without the edges that lack an end. `new_ids` renames nodes.
  GraphData build(const std::map<std::string, std::string>& new_ids) const;

 private:
  std::pair<std::string, std::string> type_and_name_of(const File& file) const;

  const Resolver& resolver_;
  std::map<std::string, GraphData::Node> nodes_;
  std::map<std::tuple<std::string, std::string, std::string>, size_t> edges_;  // each with its order
};

}  // namespace checkdocs
