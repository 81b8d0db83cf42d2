#include <fmt/format.h>

#include "graph/export/export_parts.h"
#include "graph/kernels/backing.h"

namespace checkdocs {

void export_tests(const Codebase& code, GraphBuilder& graph) {
  if (code.view<Ops>().all().empty()) return;
  const auto& backings = code.view<Backings>();
  for (const Op& op : code.view<Ops>().all()) {
    const std::string id = id_of(op);
    if (!graph.nodes().contains(id)) continue;
    for (const auto& device : backings.devices_of(op)) {
      const Backing backing = backings.of(op, device);
      if (backing.status != Support::backed || !backing.test) continue;
      const Test& test = *backing.test;
      const std::string test_id = fmt::format("test::{}::{}", test.place.file->path(), test.name);
      graph.add_edge(id, graph.add_node(test_id, test.name, "test", test.place), "tested_by");
      graph.add_edge(graph.add_file(*test.place.file), test_id, "defines");
    }
  }
}

}  // namespace checkdocs
