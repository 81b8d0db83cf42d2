// What refers to what, across Python, C++ and the dispatcher. Every reference is an edge, and names are matched by
// their last part, so the graph errs towards reaching too much: "no test reaches it" is what it must get right.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "code/outline.h"
#include "graph/kernels/ops.h"

namespace checkdocs {

using VertexId = uint32_t;
inline constexpr VertexId no_vertex = static_cast<VertexId>(-1);

// A unit of a file, an op, or with neither a name that leads to all its definitions.
struct Vertex {
  const File* file = nullptr;
  const Unit* unit = nullptr;
  const Op* op = nullptr;
  bool is_test_side = false;
};

struct Arc {
  VertexId from = 0;
  VertexId to = 0;
  bool is_certain = true;  // a doubtful one, such as a name in a string, can only make a verdict unknown
  uint8_t device = 0;      // the dispatcher takes it only for `Ops::devices()[device - 1]`; 0 means always
};

struct LinkedCode {
  std::vector<Vertex> vertices;  // the ops in their order, then the units of each file, then names
  std::vector<Arc> arcs;
  std::vector<const File*> files;
  std::unordered_map<const File*, VertexId> first_unit;
  // Code that may run though nothing here visibly calls it: at import, from a template, from PyTorch itself.
  std::vector<VertexId> doubtful_roots;
};

// Whether the graph has a file's units: it is Python or C++, and not vendored.
bool is_outlined(const File& file);
LinkedCode link_code(const Codebase& code);

// The shortest paths from some roots.
class Paths {
 public:
  explicit Paths(std::vector<VertexId> previous) : previous_(std::move(previous)) {}

  bool reaches(VertexId vertex) const { return previous_[vertex] != no_vertex; }
  std::vector<VertexId> path_to(VertexId vertex) const;  // from its root; empty if it is not reached

 private:
  std::vector<VertexId> previous_;  // a root is its own
};

// A view that reads every Python and C++ file. Ask for it only if there are ops, or tests to judge.
class Reachability {
 public:
  struct Passage {
    std::string_view device;  // empty: through every implementation
    bool through_doubt = false;
  };

  explicit Reachability(const Codebase& code);
  ~Reachability();

  const std::vector<const File*>& files() const { return code_.files; }
  const std::vector<Vertex>& vertices() const { return code_.vertices; }
  const std::vector<VertexId>& doubtful_roots() const { return code_.doubtful_roots; }
  VertexId vertex_of(const Op& op) const { return static_cast<VertexId>(&op - ops_.all().data()); }
  VertexId vertex_of(const File& file, UnitId unit) const { return code_.first_unit.at(&file) + unit; }

  Paths search(std::span<const VertexId> roots, Passage passage) const;
  // The test-side units that these refer to, at any remove, and themselves.
  std::vector<VertexId> test_side_of(std::span<const VertexId> roots) const;
  // The units and ops that a vertex certainly refers to.
  std::vector<VertexId> referents_of(VertexId vertex) const;

 private:
  struct Graph;
  const Ops& ops_;
  LinkedCode code_;
  std::unique_ptr<const Graph> graph_;
};

}  // namespace checkdocs
