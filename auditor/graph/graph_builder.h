#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "graph/file.h"
#include "model/graph_data.h"

namespace checkdocs {

// Collects nodes and edges in any order, with repeats.
class GraphBuilder {
 public:
  // The first to give a node a place describes it. Returns the id.
  const std::string& add_node(const std::string& id, std::string_view label, std::string_view type, Place place = {});
  void add_edge(const std::string& source, const std::string& target, std::string_view relationship);

  // Without the edges that lack an end.
  GraphData build() const;

 private:
  std::map<std::string, GraphData::Node> nodes_;
  std::set<std::tuple<std::string, std::string, std::string>> edges_;
};

}  // namespace checkdocs
