// For the formats that embed one another's JSON.
#pragma once

#include "model/coverage.h"
#include "model/graph_data.h"
#include "reports/json_value.h"

namespace checkdocs {

struct Report;

Json graph_to_json(const GraphData& graph);
Json coverage_to_json(const Coverage& coverage);
Json report_to_json(const Report& report);

}  // namespace checkdocs
