#pragma once

#include <string>

#include "model/graph_data.h"

namespace checkdocs {

std::string render_graph_json(const GraphData& graph);
std::string render_graph_dot(const GraphData& graph);

}  // namespace checkdocs
