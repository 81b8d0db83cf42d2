#include "graph/kernels/name_table.h"

#include "base/glob.h"
#include "base/path.h"
#include "code/test_units.h"

namespace checkdocs {
namespace {

constexpr size_t most_namesakes = 3;

bool is_test_space(NameSpace space) {
  return space == NameSpace::python_test || space == NameSpace::fixture || space == NameSpace::test_method ||
         space == NameSpace::cpp_test;
}

}  // namespace

NameTable::NameTable(const Codebase& code, LinkedCode& linked) : linked_(linked) {
  const auto& ops = code.view<Ops>().all();
  for (const Op& op : ops) linked.vertices.push_back({.op = &op});
  for (const File* file : linked.files) {
    linked.first_unit[file] = static_cast<VertexId>(linked.vertices.size());
    for (const Unit& unit : outline_of(*file).units) {
      linked.vertices.push_back({file, &unit, nullptr, file->role() == Role::test});
    }
  }

  for (VertexId id = 0; id < ops.size(); ++id) {
    if (!ops[id].is_kernel())
      define(ops[id].kind == Op::Kind::binding ? NameSpace::binding : NameSpace::op, ops[id].name, id);
  }
  // Where every module exports a `run`, a call of that name shows nothing about any one of them.
  for (Arc& arc : linked.arcs) {
    const Op& op = ops[arc.to];
    arc.is_certain = op.kind != Op::Kind::binding || code.view<Ops>().named(op.name).size() <= most_namesakes;
  }
  for (const File* file : linked.files) {
    const auto& units = outline_of(*file).units;
    const NameSpace cpp = file->role() == Role::test ? NameSpace::cpp_test : NameSpace::cpp;
    for (UnitId id = 0; id < units.size(); ++id) {
      const VertexId vertex = linked.first_unit[file] + id;
      if (file->language() == Language::python) {
        define_python(*file, id, vertex);
      } else if (units[id].kind != Unit::Kind::test_case) {
        define(cpp, units[id].name, vertex);
        define(cpp, units[id].owner, vertex);
      }
    }
    if (file->language() == Language::python) note_module(*file);
  }
  for (const File* file : linked.files) define_renamings(*file);
  std::sort(sorted_.begin(), sorted_.end());
}

void NameTable::define(NameSpace space, std::string_view name, VertexId definition) {
  if (name.empty()) return;
  const auto next = static_cast<VertexId>(linked_.vertices.size());
  const auto [entry, is_new] = names_[static_cast<size_t>(space)].emplace(name, next);
  if (is_new) linked_.vertices.push_back({.is_test_side = is_test_space(space)});
  if (is_new && !is_test_space(space)) sorted_.emplace_back(name, next);
  linked_.arcs.push_back({entry->second, definition});
}

// A method has no name of its own here: whoever calls it has named its class, or something that does.
void NameTable::define_python(const File& file, UnitId id, VertexId vertex) {
  const Outline& outline = outline_of(file);
  const Unit& unit = outline.units[id];
  if (file.role() != Role::test) {
    if (unit.parent == no_unit) define(NameSpace::python, unit.name, vertex);
  } else if (!is_test_function(outline, unit)) {
    if (unit.parent == no_unit) define(NameSpace::python_test, unit.name, vertex);
    if (unit.parent == no_unit && is_fixture(unit)) define(NameSpace::fixture, unit.name, vertex);
    const bool is_method = unit.parent != no_unit && outline.units[unit.parent].kind == Unit::Kind::type;
    if (is_method && is_test_class(outline, unit.parent)) define(NameSpace::test_method, unit.name, vertex);
  }
}

void NameTable::note_module(const File& file) {
  const auto folder = folder_of(file.path());
  const auto stem = stem_of(file.path());
  modules_[stem == "__init__" ? name_of(folder) : stem].push_back(&file);
  packages_.insert(stem);
  for (const auto part : split(folder, "/")) packages_.insert(part);

  for (const auto& alias : outline_of(file).op_aliases) aliases_.emplace(alias.name, alias.name_space);
}

// `from module import name as other` defines `other` for whoever imports it from here.
void NameTable::define_renamings(const File& file) {
  if (file.role() == Role::test) return;
  for (const auto& import : outline_of(file).imports) {
    if (import.local == import.name) continue;
    const VertexId original = is_ours(import.module) ? find(NameSpace::python, import.name) : no_vertex;
    for (const VertexId vertex : {original, find(NameSpace::binding, import.name)}) {
      if (vertex != no_vertex) define(NameSpace::python, import.local, vertex);
    }
  }
}

VertexId NameTable::find(NameSpace space, std::string_view name) const {
  const auto* vertex = lookup(names_[static_cast<size_t>(space)], name);
  return vertex ? *vertex : no_vertex;
}

std::vector<VertexId> NameTable::matching(std::string_view glob) const {
  constexpr size_t shortest_start = 4;
  const auto start = before(glob, "*");
  std::vector<VertexId> found;
  if (start.size() < shortest_start) return found;
  auto entry = std::lower_bound(sorted_.begin(), sorted_.end(), std::pair<std::string_view, VertexId>(start, 0));
  for (; entry != sorted_.end() && entry->first.starts_with(start); ++entry) {
    if (glob_matches(glob, entry->first)) found.push_back(entry->second);
  }
  return found;
}

bool NameTable::is_ours(std::string_view module) const {
  const auto top = before(module, ".");
  return top.empty() || (top != "torch" && packages_.contains(top));
}

std::span<const File* const> NameTable::modules_named(std::string_view name) const {
  const auto* files = lookup(modules_, name);
  return files ? std::span<const File* const>(*files) : std::span<const File* const>();
}

std::string_view NameTable::aliased_namespace(std::string_view name) const {
  const auto* name_space = lookup(aliases_, name);
  return name_space ? *name_space : std::string_view();
}

}  // namespace checkdocs
