// The parts of `export_graph`, in the order in which they run: each links to the nodes of those before it.
#pragma once

#include <string>

#include "graph/docs.h"
#include "graph/export/graph_builder.h"

namespace checkdocs {

struct Op;  // graph/ops.h

std::string id_of(const Op& op);

// The product's files, definitions, bindings, ops and variables, and what the test files import.
void export_code(const Codebase& code, GraphBuilder& graph);
// The tests that back the ops.
void export_tests(const Codebase& code, GraphBuilder& graph);
// What the config's `[[graph.mapping]]` entries add.
void export_mappings(const Docs& docs, GraphBuilder& graph);
// The pages, with what they document, mention and link to.
void export_pages(const Docs& docs, GraphBuilder& graph);

}  // namespace checkdocs
