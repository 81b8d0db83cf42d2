#include "graph/kernels/file_linker.h"

#include "base/glob.h"
#include "base/targets.h"
#include "code/literals.h"
#include "code/test_units.h"
#include "code/words.h"

namespace checkdocs {
namespace {

// A decorator that files its function away, to be called by whoever uses the registry, and does not merely wrap it.
bool is_registry(std::string_view decorator, std::string_view function) {
  const std::string name = lower(decorator);
  if (contains(name, "fake") || contains(name, "meta") || contains(name, "custom_op")) return false;
  return function == "_" || contains(name, "regist") || contains(name, "impl") || contains(name, "dispatch");
}

bool is_type_name(std::string_view name) {
  const auto letters = trim_left(name, "_");
  return !letters.empty() && is_upper(letters[0]);
}

class FileLinker {
 public:
  FileLinker(const File& file, std::span<const LinkedSite> sites, const Ops& ops, const NameTable& names,
             const LinkedCode& linked)
      : file_(file),
        outline_(outline_of(file)),
        sites_(sites),
        ops_(ops),
        names_(names),
        linked_(linked),
        first_(linked.first_unit.at(&file)),
        is_python_(file.language() == Language::python),
        is_test_(file.role() == Role::test) {}

  FileArcs link() {
    if (is_python_) read_scope();
    for (UnitId id = 0; id < outline_.units.size(); ++id) link_unit(id);
    for (const LinkedSite& site : sites_) link_site(site);
    return std::move(result_);
  }

 private:
  void read_scope() {
    for (UnitId id = 0; id < outline_.units.size(); ++id) {
      const Unit& unit = outline_.units[id];
      if (is_test_ && is_test_function(outline_, unit)) continue;
      if (unit.parent == no_unit || is_registered(unit)) defined_[unit.name].push_back(first_ + id);
      if (is_test_ && unit.parent != no_unit) methods_[unit.name].push_back(id);
    }
    for (const auto& import : outline_.imports) imported_[import.local].push_back(&import);
  }

  Span span_of(std::string_view part) const { return file_.text().span_of(part); }

  bool is_registered(const Unit& unit) const {
    if (unit.decorators.empty()) return false;
    return std::any_of(sites_.begin(), sites_.end(),
                       [&](const LinkedSite& site) { return site.registration->function == span_of(unit.name); });
  }

  // Naming an op in order to register something for it is no use of it.
  bool is_in_registration(std::string_view part) const {
    return is_python_ && std::any_of(sites_.begin(), sites_.end(), [&](const LinkedSite& site) {
             return site.registration->extent.contains(span_of(part).begin);
           });
  }

  // An arc with no source makes its target a doubtful root.
  void add(Arc arc, VertexId to) {
    if (to == no_vertex || to == arc.from) return;
    arc.to = to;
    arc.from == no_vertex ? result_.doubtful_roots.push_back(to) : result_.arcs.push_back(arc);
  }
  void add(Arc arc, NameSpace space, std::string_view name) { add(arc, names_.find(space, name)); }
  static Arc doubtful(Arc arc) {
    arc.is_certain = false;
    return arc;
  }

  void link_unit(UnitId id) {
    const Unit& unit = outline_.units[id];
    const Arc arc{.from = first_ + id};
    current_ = id;
    if (is_part_of_parent(unit)) add({.from = first_ + unit.parent}, arc.from);
    const bool runs_unasked = unit.kind == Unit::Kind::statement || unit.is_exported || unit.name == "__getattr__";
    if (runs_unasked && unit.parent == no_unit && file_.role() == Role::product) add({.from = no_vertex}, arc.from);
    if (unit.kernel != Unit::Kernel::none) link_kernel(unit, arc);
    if (!is_test_ && unit.parent == no_unit && !is_registered(unit)) link_decorators(unit, arc.from);

    for (const UnitReference& reference : unit.references) {
      if (is_in_registration(reference.text)) continue;
      if (reference.kind == UnitReference::Kind::name) link_name(arc, reference.text);
      if (reference.kind == UnitReference::Kind::string || reference.kind == UnitReference::Kind::key)
        link_string(arc, reference.text);
      if (reference.kind == UnitReference::Kind::code) link_embedded_code(arc, reference.text);
    }
    for (const ComputedName& name : unit.computed_names) link_computed(arc, name);
  }

  // A class includes its methods, but a test's class lends it only its hooks.
  bool is_part_of_parent(const Unit& unit) const {
    if (unit.parent == no_unit || is_registered(unit)) return false;
    if (!is_test_ || !is_test_class(outline_, unit.parent)) return true;
    return unit.name == "__init__" || is_hook(unit, file_.text().view());
  }

  void link_kernel(const Unit& unit, Arc arc) {
    for (const Op* op : ops_.named(unit.name)) {
      if (op->is_kernel() && op->place.file == &file_) add(arc, static_cast<VertexId>(op - ops_.all().data()));
    }
  }

  // Whoever reaches a registry, or the key that a handler is filed under, reaches the handler.
  void link_decorators(const Unit& unit, VertexId handler) {
    for (const auto& decorator : unit.decorators) {
      if (!is_registry(decorator.name, unit.name)) continue;
      if (file_.role() == Role::product) add({.from = no_vertex}, handler);
      for (const UnitReference& reference : unit.references) {
        const bool is_owner = reference.text.data() == decorator.name.data();
        if (reference.kind != UnitReference::Kind::name || !decorator.span.contains(span_of(reference.text).begin))
          continue;
        for (const VertexId key : keys_named(before(reference.text, "."), is_owner)) add({.from = key}, handler);
      }
    }
  }

  // A class, or as the decorator's own root any object; for `implements = Type.implements`, the type. A plain function
  // is none, since every handler refers to it and would so reach all the others.
  std::vector<VertexId> keys_named(std::string_view name, bool is_owner) const {
    std::vector<VertexId> keys;
    if (is_type_name(name)) keys.push_back(names_.find(NameSpace::python, name));
    const auto* local = is_owner ? lookup(defined_, name) : nullptr;
    if (const Unit* owner = local ? linked_.vertices[local->front()].unit : nullptr) {
      const bool is_variable = owner->kind == Unit::Kind::variable && !owner->references.empty();
      const auto value = is_variable ? before(owner->references.front().text, ".") : "";
      if (is_type_name(value)) keys.push_back(names_.find(NameSpace::python, value));
      if (!owner->decorators.empty()) keys.push_back(local->front());  // functools.singledispatch
    }
    std::erase(keys, no_vertex);
    return keys;
  }

  void link_site(const LinkedSite& site) {
    const Registration& registration = *site.registration;
    if (registration.kind == Registration::Kind::fake) return;
    const Arc arc{.from = site.op, .device = device_of(registration)};
    for (const auto name : registration.uses) link_name(arc, name);
    const auto function = file_.text().slice(registration.function);
    for (const VertexId vertex : defined_as(function)) {
      if (linked_.vertices[vertex].unit->name.data() == function.data()) add(arc, vertex);
    }
    if (registration.kind != Registration::Kind::custom_op) return;
    for (const VertexId vertex : defined_as(registration.handle)) {
      if (linked_.vertices[vertex].unit->span.contains(registration.span.begin)) add({.from = vertex}, site.op);
    }
  }

  uint8_t device_of(const Registration& registration) const {
    if (registration.keys.size() != 1) return 0;
    const auto& devices = ops_.devices();
    const size_t at = std::find(devices.begin(), devices.end(), device_of_key(registration.keys[0])) - devices.begin();
    return at < std::min<size_t>(devices.size(), UINT8_MAX) ? static_cast<uint8_t>(at + 1) : 0;
  }

  std::span<const VertexId> defined_as(std::string_view name) const {
    const auto* vertices = name.empty() ? nullptr : lookup(defined_, name);
    return vertices ? std::span<const VertexId>(*vertices) : std::span<const VertexId>();
  }

  void link_name(Arc arc, std::string_view name) {
    if (is_python_) return link_python_name(arc, name);
    add(arc, NameSpace::cpp, name);
    if (is_test_) add(arc, NameSpace::cpp_test, name);
  }

  void link_python_name(Arc arc, std::string_view dotted) {
    const auto root = before(dotted, ".");
    if (root == "_") return;
    const auto local = defined_as(root);
    const auto* imports = lookup(imported_, root);
    // Each statement on an object bears its name and refers to it, so thousands of them would link all to all.
    constexpr size_t most_namesakes = 256;
    for (const VertexId vertex : local.first(std::min(local.size(), most_namesakes))) add(arc, vertex);
    if (link_op(arc, dotted)) return;
    if (imports) {
      for (const auto* import : *imports) link_imported(arc, *import, dotted);
      return;
    }
    if (is_test_ && (root == "self" || root == "cls")) link_method(arc, before(after(dotted, "."), "."));
    if (is_test_ && local.empty() && !link_method(arc, root, true)) add(arc, NameSpace::fixture, root);
    if (local.empty() && imported_.contains("*")) link_global(arc, root);
    // The attribute of an object: it may be a module that was loaded at run time.
    const bool is_module = !local.empty() && linked_.vertices[local.front()].unit->kind == Unit::Kind::variable;
    for (auto rest = after(dotted, "."); !rest.empty(); rest = after(rest, ".")) {
      add(arc, NameSpace::binding, before(rest, "."));
      if (root != "self") add(is_module ? arc : doubtful(arc), NameSpace::python, before(rest, "."));
    }
  }

  void link_imported(Arc arc, const Outline::Import& import, std::string_view dotted) {
    if (before(import.module, ".") == "torch") return;
    const bool is_ours = names_.is_ours(import.module);
    auto rest = after(dotted, ".");
    for (auto part = import.name; !part.empty(); part = before(rest, "."), rest = after(rest, ".")) {
      // An extension module has no file, so it looks like another project's.
      is_ours ? link_global(arc, part) : add(arc, NameSpace::binding, part);
      if (is_upper(part[0])) arc = doubtful(arc);
    }
  }

  void link_global(Arc arc, std::string_view name) {
    add(arc, NameSpace::python, name);
    add(arc, NameSpace::binding, name);
    if (is_test_) add(arc, NameSpace::python_test, name);
  }

  // A method of the current class; else, unless only a fixture will do, one of any class of tests, which may be a base.
  bool link_method(Arc arc, std::string_view name, bool only_fixture = false) {
    bool is_found = false;
    if (const auto* methods = lookup(methods_, name)) {
      for (const UnitId id : *methods) {
        const Unit& method = outline_.units[id];
        if (only_fixture && !is_fixture(method)) continue;
        if (!outline_.units[method.parent].span.contains(outline_.units[current_].span)) continue;
        add(arc, first_ + id);
        is_found = true;
      }
    }
    if (!is_found && !only_fixture) add(arc, NameSpace::test_method, name);
    return is_found;
  }

  // The op namespace that a dotted name goes through, and what follows it.
  std::pair<std::string_view, std::string_view> split_at_namespace(std::string_view dotted) const {
    const auto* imports = dotted.starts_with("ops.") ? lookup(imported_, "ops") : nullptr;
    if (dotted.starts_with("torch.ops.") || (imports && imports->front()->module == "torch")) {
      const auto rest = after(dotted, "ops.");
      return {before(rest, "."), after(rest, ".")};
    }
    for (auto rest = dotted; !rest.empty(); rest = after(rest, ".")) {
      const auto name_space = names_.aliased_namespace(before(rest, "."));
      if (!name_space.empty()) return {name_space, after(rest, ".")};
    }
    return {};
  }

  // True if the name can be nothing but an op.
  bool link_op(Arc arc, std::string_view dotted) {
    if (ops_.all().empty()) return false;
    const auto [name_space, rest] = split_at_namespace(dotted);
    if (dotted == "torch.ops" || (!name_space.empty() && rest.empty())) {
      link_ops_matching(arc, name_space, "*");
    } else if (!name_space.empty()) {
      add(arc, NameSpace::op, std::string(name_space) + "::" + std::string(before(rest, ".")));
      add(arc, NameSpace::op, before(rest, "."));  // of a namespace that the build chooses
    } else if (is_test_ && contains(dotted, '.') && !is_one_of(before(dotted, "."), {"np", "numpy", "math", "self"})) {
      add(arc, NameSpace::op, "aten::" + std::string(last_name(dotted)));
    }
    return dotted.starts_with("torch.ops.");
  }

  // An empty namespace, here or in an op, may be any.
  void link_ops_matching(Arc arc, std::string_view name_space, std::string_view glob) {
    link_matching(arc, glob, [&](const Op& op) {
      return op.kind == Op::Kind::registered && (name_space.empty() || is_one_of(op.name_space(), {"", name_space}));
    });
  }

  template <typename Accepts>
  void link_matching(Arc arc, std::string_view glob, const Accepts& accepts) {
    for (VertexId id = 0; id < ops_.all().size(); ++id) {
      const Op& op = ops_.all()[id];
      if (accepts(op) && glob_matches(glob, op.short_name())) add(doubtful(arc), id);
    }
  }

  void link_string(Arc arc, std::string_view text) {
    if (is_test_) add(arc, NameSpace::fixture, text);
    // C++ has no other way to call an op than by its name in a string.
    if (contains(text, "::")) add(is_python_ ? doubtful(arc) : arc, NameSpace::op, before(text, "."));
    if (text.starts_with("torch.ops.")) link_op(doubtful(arc), text);
    const auto name = last_name(text);
    link_global(doubtful(arc), name);
    add(doubtful(arc), NameSpace::cpp, name);
  }

  void link_embedded_code(Arc arc, std::string_view code) {
    for (const Word& word : scan_words(Language::other_source, code)) {
      add(doubtful(arc), NameSpace::cpp, word.text);
      const bool has_placeholder = code.substr(span_in(code, word.text).end).starts_with('{');
      if (has_placeholder) link_computed(arc, {{}, std::string(word.text) + "*"});
    }
  }

  void link_computed(Arc arc, const ComputedName& name) {
    if (!contains(name.glob, '*')) return link_name(arc, std::string(name.owner) + "." + name.glob);
    const auto [name_space, rest] = split_at_namespace(name.owner);
    if (!name_space.empty() && rest.empty()) return link_ops_matching(arc, name_space, name.glob);
    for (const VertexId vertex : names_.matching(name.glob)) add(doubtful(arc), vertex);
    if (!is_python_ && trim(name.glob, "*_").size() > 3) link_matching(arc, name.glob, std::mem_fn(&Op::is_kernel));
    if (name.owner == "globals") link_module(arc, file_, name.glob);

    const auto* imports = lookup(imported_, before(name.owner, "."));
    if (!imports || before(imports->front()->module, ".") == "torch") return;
    const auto modules =
        names_.modules_named(contains(name.owner, '.') ? last_name(name.owner) : imports->front()->name);
    for (const File* module : modules) link_module(arc, *module, name.glob);
    if (modules.empty()) link_matching(arc, name.glob, [](const Op& op) { return op.kind == Op::Kind::binding; });
  }

  void link_module(Arc arc, const File& module, std::string_view glob) {
    const Outline& outline = outline_of(module);
    for (UnitId id = 0; id < outline.units.size(); ++id) {
      const Unit& unit = outline.units[id];
      if (unit.parent != no_unit || is_test_function(outline, unit) || !glob_matches(glob, unit.name)) continue;
      add(doubtful(arc), linked_.first_unit.at(&module) + id);
    }
    for (const auto& import : outline.imports) {
      if (names_.is_ours(import.module) && glob_matches(glob, import.local)) link_global(doubtful(arc), import.name);
    }
  }

  const File& file_;
  const Outline& outline_;
  std::span<const LinkedSite> sites_;
  const Ops& ops_;
  const NameTable& names_;
  const LinkedCode& linked_;
  VertexId first_;
  bool is_python_;
  bool is_test_;
  UnitId current_ = 0;
  std::unordered_map<std::string_view, std::vector<VertexId>> defined_;
  std::unordered_map<std::string_view, std::vector<UnitId>> methods_;
  std::unordered_map<std::string_view, std::vector<const Outline::Import*>> imported_;
  FileArcs result_;
};

}  // namespace

FileArcs link_file(const File& file, std::span<const LinkedSite> sites, const Ops& ops, const NameTable& names,
                   const LinkedCode& linked) {
  return FileLinker(file, sites, ops, names, linked).link();
}

}  // namespace checkdocs
