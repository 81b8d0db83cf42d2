#pragma once

#include <string>
#include <vector>

namespace checkdocs {

// The knowledge graph, written out for `graph` and the explorer.
struct GraphData {
  struct Node {
    std::string id;
    std::string label;
    std::string type;
    std::string source_file;
    size_t line = 0;
  };
  struct Edge {
    std::string source;
    std::string target;
    std::string relationship;
    size_t order = 0;  // among its source's edges, from 1; 0 if they have none
  };

  std::string source_commit;   // empty outside a commit
  std::string repository_url;  // on its forge; empty if it cannot be told
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

}  // namespace checkdocs
