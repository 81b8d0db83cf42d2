#include "graph/kernels/backing.h"

#include <set>

#include "base/targets.h"

namespace checkdocs {
namespace {

std::vector<std::string> names_along(const Reachability& graph, const std::vector<VertexId>& path) {
  std::vector<std::string> names;
  for (size_t at = 1; at < path.size(); ++at) {
    const Vertex& vertex = graph.vertices()[path[at]];
    const std::string_view name = vertex.op ? std::string_view(vertex.op->name) : vertex.unit ? vertex.unit->name : "";
    if (name.empty()) continue;
    if (!names.empty() && names.back() == after_last(name, "::")) names.pop_back();
    names.emplace_back(name);
  }
  return names;
}

std::string describe(const Reachability& graph, const Paths& paths, VertexId target) {
  const auto path = paths.path_to(target);
  auto names = names_along(graph, path);
  const Vertex& root = graph.vertices()[path.front()];
  if (root.unit)
    names.insert(names.begin(), root.unit->name.empty() ? root.file->path() : std::string(root.unit->name));
  return join(names, " -> ");
}

// The doubtful roots, and the tests' helpers that no test visibly uses: a framework or a subclass may call them.
Paths search_unexplained(const Reachability& graph, const TestSuite& suite) {
  std::vector<VertexId> roots;
  for (const Test& test : suite.all()) roots.insert(roots.end(), test.roots.begin(), test.roots.end());
  const Paths explained = graph.search(roots, {});
  roots = graph.doubtful_roots();
  for (VertexId id = 0; id < graph.vertices().size(); ++id) {
    const Vertex& vertex = graph.vertices()[id];
    if (vertex.is_test_side && vertex.unit && !explained.reaches(id)) roots.push_back(id);
  }
  return graph.search(roots, {.through_doubt = true});
}

// PyTorch calls these for an operator, an index, a constructor or a gradient, so no test need name them.
bool is_called_implicitly(const Op& op) {
  const auto name = op.short_name();
  const auto stem = trim_right(name, "_");
  return op.name_space() != "aten" || name.starts_with('_') || name.ends_with('_') || contains(name, "backward") ||
         name.starts_with("empty") || name.starts_with("native_") || name.starts_with("bitwise_") ||
         is_one_of(stem,
                   {"add", "sub",   "rsub",  "mul",    "div",  "neg",        "pow",   "remainder",  "floor_divide",
                    "mm",  "bmm",   "addmm", "matmul", "eq",   "ne",         "lt",    "le",         "gt",
                    "ge",  "index", "slice", "select", "view", "as_strided", "alias", "convolution"});
}

// The op that a Triton function is.
VertexId kernel_of(const Reachability& graph, VertexId function) {
  const Vertex& vertex = graph.vertices()[function];
  if (!vertex.unit || vertex.unit->kernel != Unit::Kernel::triton) return no_vertex;
  for (const VertexId next : graph.referents_of(function)) {
    if (const Op* op = graph.vertices()[next].op; op && op->is_kernel()) return next;
  }
  return no_vertex;
}

// For each op, a Triton function that calls it: then it is that one's helper, and no kernel in its own right.
std::vector<VertexId> callers_of_helpers(const Reachability& graph, size_t op_count) {
  std::vector<VertexId> callers(op_count, no_vertex);
  for (VertexId id = 0; id < graph.vertices().size(); ++id) {
    const VertexId caller = kernel_of(graph, id);
    if (caller == no_vertex) continue;
    for (const VertexId next : graph.referents_of(id)) {
      const VertexId helper = kernel_of(graph, next);
      if (helper != no_vertex && helper != caller && callers[helper] == no_vertex) callers[helper] = caller;
    }
  }
  return callers;
}

}  // namespace

Trial::Search Trial::search(const Codebase& code, std::string_view device,
                            const std::function<bool(const Test&)>& admits) {
  std::unordered_map<VertexId, const Test*> tests;
  std::vector<VertexId> roots;
  for (const Test& test : code.view<TestSuite>().all()) {
    if (!admits(test)) continue;
    for (const VertexId root : test.roots) {
      if (tests.emplace(root, &test).second) roots.push_back(root);
    }
  }
  Paths paths = code.view<Reachability>().search(roots, {.device = device == some_gpu ? "" : device});
  return {std::move(tests), std::move(roots), std::move(paths)};
}

Trial::Trial(const Codebase& code, std::string_view device, const std::function<bool(const Test&)>& admits)
    : graph_(code.view<Reachability>()),
      live_(search(code, device, [&](const Test& test) { return test.is_live() && admits(test); })),
      voided_(search(code, device, [&](const Test& test) { return !test.is_live() && admits(test); })),
      possible_(graph_.search(live_.roots, {.through_doubt = true})) {}

Backing Trial::backing_of(const Op& op) const {
  const Search& found = backs(op) ? live_ : voided_;
  const auto path = found.paths.path_to(graph_.vertex_of(op));
  if (path.empty()) return {Support::unbacked};
  return {backs(op) ? Support::backed : Support::skipped_only, found.tests.at(path.front()), names_along(graph_, path)};
}

Backings::Backings(const Codebase& code)
    : code_(code),
      graph_(code.view<Reachability>()),
      suite_(code.view<TestSuite>()),
      unexplained_(search_unexplained(graph_, suite_)) {
  fold_kernels();
}

void Backings::fold_kernels() {
  const auto& ops = code_.view<Ops>().all();
  std::vector<VertexId> entries;
  for (const Op& op : ops) {
    if (!op.is_kernel()) entries.push_back(graph_.vertex_of(op));
  }
  const Paths from_entries = graph_.search(entries, {});

  const std::vector<VertexId> owners = callers_of_helpers(graph_, ops.size());

  kernels_.resize(ops.size());
  std::vector<bool> is_folded(ops.size());
  for (VertexId id = 0; id < ops.size(); ++id) {
    if (!ops[id].is_kernel()) continue;
    VertexId owner = id;
    for (size_t steps = 0; owners[owner] != no_vertex && steps < ops.size(); ++steps) owner = owners[owner];
    if (from_entries.reaches(owner)) owner = from_entries.path_to(owner).front();
    is_folded[id] = owner != id;
    if (is_folded[id]) kernels_[owner].push_back(&ops[id]);
  }
  for (VertexId id = 0; id < ops.size(); ++id) {
    if (ops[id].kind == Op::Kind::binding ? !kernels_[id].empty() : !is_folded[id]) principals_.push_back(&ops[id]);
  }
}

std::vector<std::string> Backings::devices_of(const Op& op) const {
  if (op.kind != Op::Kind::binding || kernels_of(op).empty()) return op.devices();
  std::set<std::string> devices;
  for (const Op* kernel : kernels_of(op)) devices.insert(kernel->implementations.front().device);
  return {devices.begin(), devices.end()};
}

const Trial& Backings::trial(std::string_view device, std::string_view dtype) const {
  return trials_.get(std::string(device) + " " + std::string(dtype), [&] {
    return Trial(code_, device, [&](const Test& test) { return test.allows(device, dtype); });
  });
}

Backing Backings::of(const Op& op, std::string_view device, std::string_view dtype) const {
  if (device == any_device || device == no_device) device = {};
  Backing backing = trial(device, dtype).backing_of(op);
  if (backing.status == Support::backed) return backing;
  std::string why = reason_to_doubt(op, device, dtype);
  return why.empty() ? backing : Backing{.status = Support::unknown, .why = std::move(why)};
}

std::string Backings::reason_to_doubt(const Op& op, std::string_view device, std::string_view dtype) const {
  if (suite_.all().empty()) return "the repository has no tests";
  if (op.is_foreign && suite_.borrower()) {
    return "PyTorch owns it, and " + suite_.borrower()->path() + " takes its tests from PyTorch";
  }
  if (op.is_foreign && is_called_implicitly(op)) return "its owner may call it on behalf of any test";
  const VertexId vertex = graph_.vertex_of(op);
  if (const Paths& possible = trial(device, dtype).possible(); possible.reaches(vertex)) {
    return "a test may reach it through a string, a computed name or an attribute: " +
           describe(graph_, possible, vertex);
  }
  if (unexplained_.reaches(vertex)) {
    return "a template, registry, macro or export, whose callers cannot be seen, uses it: " +
           describe(graph_, unexplained_, vertex);
  }
  // A kernel has one kind of device, so a test that launches it has chosen that one in some way.
  const bool has_no_choice = op.kind != Op::Kind::registered || device == private_device;
  if (has_no_choice && !device.empty() && trial({}, dtype).possible().reaches(vertex))
    return "a test reaches it, but names no such device";
  return {};
}

}  // namespace checkdocs
