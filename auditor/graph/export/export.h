#pragma once

#include "graph/docs.h"
#include "model/graph_data.h"

namespace checkdocs {

// The product's modules, classes, functions, bindings, ops and environment variables, its tests and pages, and how they
// relate. It parses every product and test file, so only `graph` and the explorer ask for it. Nodes and edges are
// sorted and distinct.
GraphData export_graph(const Docs& docs);

}  // namespace checkdocs
