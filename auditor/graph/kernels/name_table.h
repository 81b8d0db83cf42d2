// The first half of linking: a vertex for every unit, op and defined name. file_linker.h has the second.
#pragma once

#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/kernels/reachability.h"

namespace checkdocs {

// Product code cannot see the tests' names, nor Python C++'s but through a binding or an op.
enum class NameSpace { python, python_test, fixture, test_method, cpp, cpp_test, binding, op };

class NameTable {
 public:
  // Adds the vertices, and the arcs from each name to its definitions.
  NameTable(const Codebase& code, LinkedCode& linked);

  VertexId find(NameSpace space, std::string_view name) const;
  // The product's names and the bindings that match a glob with a literal start.
  std::vector<VertexId> matching(std::string_view glob) const;

  // Whether an import may lead to a file of the repository.
  bool is_ours(std::string_view module) const;
  std::span<const File* const> modules_named(std::string_view name) const;
  // The op namespace that a Python name stands for, somewhere; empty if none.
  std::string_view aliased_namespace(std::string_view name) const;

 private:
  void define(NameSpace space, std::string_view name, VertexId definition);
  void define_python(const File& file, UnitId id, VertexId vertex);
  void note_module(const File& file);
  void define_renamings(const File& file);

  LinkedCode& linked_;
  std::array<std::unordered_map<std::string_view, VertexId>, 8> names_;
  std::vector<std::pair<std::string_view, VertexId>> sorted_;
  std::unordered_set<std::string_view> packages_;
  std::unordered_map<std::string_view, std::vector<const File*>> modules_;
  std::unordered_map<std::string_view, std::string_view> aliases_;
};

}  // namespace checkdocs
