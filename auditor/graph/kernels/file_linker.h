#pragma once

#include <span>
#include <vector>

#include "graph/kernels/name_table.h"

namespace checkdocs {

struct FileArcs {
  std::vector<Arc> arcs;
  std::vector<VertexId> doubtful_roots;
};

// A registration, and the vertex of its op if its name is known.
struct LinkedSite {
  const Registration* registration = nullptr;
  VertexId op = no_vertex;
};

// Resolves the references of one file.
FileArcs link_file(const File& file, std::span<const LinkedSite> sites, const Ops& ops, const NameTable& names,
                   const LinkedCode& linked);

}  // namespace checkdocs
