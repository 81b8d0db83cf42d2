#include "base/error.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/project.h"
#include "graph/export/export.h"
#include "reports/graph.h"

namespace checkdocs {

int run_graph(const Options& options) {
  if (!is_one_of(options.format, {"", "json", "dot"})) {
    throw Error("`graph` has no format `{}`; use json or dot", options.format);
  }
  const Project project = open_project(options.request);
  const GraphData graph = export_graph(*project.docs);
  write_output(options.output, options.format == "dot" ? render_graph_dot(graph) : render_graph_json(graph));
  return 0;
}

}  // namespace checkdocs
