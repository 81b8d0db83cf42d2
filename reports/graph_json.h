// For the formats that embed the graph.
#pragma once

#include "model/graph_data.h"
#include "reports/json_value.h"

namespace checkdocs {

Json graph_to_json(const GraphData& graph);

}  // namespace checkdocs
