#include "graph/kernels/test_suite.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/targets.h"
#include "code/literals.h"
#include "code/test_units.h"

namespace checkdocs {
namespace {

// What one unit says about devices, or about dtypes.
struct Mentions {
  std::vector<std::string_view> named;
  std::string_view implied;   // by a call such as `torch.cuda.synchronize`, which a setting overrules
  bool has_variable = false;  // it uses a value that is called a device
  bool has_setting = false;   // it gives such a value a literal

  void note(std::string_view name, const UnitReference& reference) {
    if (name.empty()) return;
    if (!holds(named, name)) named.push_back(name);
    has_setting |= reference.is_setting;
  }
};

struct UnitMentions {
  Mentions devices;
  Mentions dtypes;
};

// `device`, `self.device` and `get_devices`, but neither `x.device`, which follows a tensor, nor `torch.device`.
bool is_variable(std::string_view dotted, std::string_view noun) {
  const auto root = before(dotted, ".");
  const auto name = root == "self" || root == "cls" ? before(after(dotted, "."), ".") : root;
  const auto last = last_name(dotted);
  const auto has_noun = [&](std::string_view word) {
    return word.size() >= noun.size() && contains(lower(word), noun);
  };
  return has_noun(name) || (root != "torch" && last != noun && has_noun(last));
}

// The device of `torch.cuda.synchronize` and its like; a question about the machine puts nothing on it.
std::string_view device_of_call(std::string_view dotted) {
  const auto function = last_name(dotted);
  const bool only_asks = function.starts_with("is_") || function.starts_with("get_") ||
                         function.starts_with("manual_seed") || function == "device_count";
  return dotted.starts_with("torch.") && !only_asks ? device_named(before(after(dotted, "."), ".")) : "";
}

void note_name(UnitMentions& mentions, const UnitReference& reference, bool is_test) {
  const auto dotted = reference.text;
  mentions.devices.has_variable |=
      is_variable(dotted, "device") || dotted.starts_with("torch.accelerator") || dotted.ends_with(".current_device");
  mentions.dtypes.has_variable |= is_variable(dotted, "dtype");
  if (dotted.starts_with("only")) mentions.devices.note(device_named(dotted.substr(4)), reference);
  if (!contains(dotted, '.')) return;
  mentions.dtypes.note(dtype_named(last_name(dotted)), reference);
  if (dotted.starts_with("torch.")) {
    if (is_test && mentions.devices.implied.empty()) mentions.devices.implied = device_of_call(dotted);
  } else if (is_one_of(last_name(dotted), {"cuda", "xpu", "mtia", "npu"})) {
    mentions.devices.note(last_name(dotted), {});
  }
}

UnitMentions read_mentions(const Vertex& vertex, const Ops& ops) {
  UnitMentions mentions;
  if (!vertex.unit || !vertex.is_test_side || vertex.file->language() != Language::python) return mentions;
  const bool is_test = is_test_function(outline_of(*vertex.file), *vertex.unit);
  for (const UnitReference& reference : vertex.unit->references) {
    if (reference.kind == UnitReference::Kind::name) note_name(mentions, reference, is_test);
    if (reference.kind != UnitReference::Kind::string) continue;
    const auto word = before(reference.text, ":");
    mentions.devices.note(holds(ops.devices(), word) ? word : device_named(word), reference);
    mentions.dtypes.note(dtype_named(word), reference);
  }
  return mentions;
}

Allowed allowed_by(const std::vector<VertexId>& scope, const std::vector<UnitMentions>& all,
                   Mentions UnitMentions::*axis) {
  Allowed allowed;
  bool has_setting = false;
  for (const VertexId vertex : scope) {
    const Mentions& mentions = all[vertex].*axis;
    if (!mentions.named.empty()) allowed.add({mentions.named});
    allowed.is_open |= mentions.has_variable;
    has_setting |= mentions.has_setting;
  }
  allowed.is_open = allowed.is_open && !has_setting;
  const auto implied = (all[scope.front()].*axis).implied;
  if (!implied.empty() && !has_setting) allowed.add({{implied}});
  return allowed;
}

Voiding first_of(Voiding first, Voiding second) { return first == Voiding::none ? second : first; }

class TestFinder {
 public:
  TestFinder(const Codebase& code, const File& file)
      : code_(code), graph_(code.view<Reachability>()), file_(file), outline_(outline_of(file)) {}

  std::vector<Test> find() {
    file_.language() == Language::python ? find_python() : find_cpp();
    return std::move(tests_);
  }

 private:
  void find_python() {
    read_module_hooks();
    for (UnitId id = 0; id < outline_.units.size(); ++id) {
      const Unit& unit = outline_.units[id];
      if (is_test_function(outline_, unit)) add_python(file_, id, unit.parent);
      if (is_test_class(outline_, id)) add_inherited(id);
    }
    // A program with no framework: what it does when it is run is its test.
    if (!tests_.empty() || name_of(file_.path()) == "conftest.py") return;
    for (UnitId id = 0; id < outline_.units.size(); ++id) {
      const Unit::Kind kind = outline_.units[id].kind;
      if (kind == Unit::Kind::statement || kind == Unit::Kind::script) add_python(file_, id, no_unit);
    }
  }

  void read_module_hooks() {
    add_hooks_of(file_);
    for (const File* shared : code_.files().named("conftest.py")) {
      const bool applies = shared != &file_ && is_within(file_.path(), folder_of(shared->path()));
      if (applies && shared->language() == Language::python && shared->role() == Role::test) add_hooks_of(*shared);
    }
  }

  void add_hooks_of(const File& file) {
    const auto& units = outline_of(file).units;
    for (UnitId id = 0; id < units.size(); ++id) {
      const Unit& unit = units[id];
      const bool sets_default = unit.kind == Unit::Kind::statement && !unit.references.empty() &&
                                unit.references.front().text.starts_with("torch.set_default_");
      if (unit.parent == no_unit && (is_hook(unit, file.text().view()) || unit.name == "pytestmark" || sets_default)) {
        module_hooks_.push_back(graph_.vertex_of(file, id));
      }
    }
  }

  // The tests of its bases run again, with this class's attributes.
  void add_inherited(UnitId type) {
    const size_t before = tests_.size();
    const VertexId own = graph_.vertex_of(file_, type);
    if (outline_.units[type].bases.empty()) return;
    for (const VertexId vertex : graph_.test_side_of({&own, 1})) {
      const Vertex& base = graph_.vertices()[vertex];
      if (vertex == own || base.unit->kind != Unit::Kind::type) continue;
      const Outline& outline = outline_of(*base.file);
      const auto base_id = static_cast<UnitId>(base.unit - outline.units.data());
      for (UnitId id = base_id + 1; id < outline.units.size() && base.unit->span.contains(outline.units[id].span);
           ++id) {
        if (is_test_function(outline, outline.units[id])) add_python(*base.file, id, type);
      }
    }
    // Its base is the product's, or another project's: the class is all that we see of its tests.
    if (tests_.size() == before && !has_own_tests(type)) add_python(file_, type, no_unit).devices.is_open = true;
  }

  bool has_own_tests(UnitId type) const {
    return std::any_of(outline_.units.begin(), outline_.units.end(),
                       [&](const Unit& unit) { return unit.parent == type && is_test_function(outline_, unit); });
  }

  Test& add_python(const File& home, UnitId id, UnitId type) {
    Test& test = add(home, id);
    test.voiding = first_of(outline_.voiding, voiding_of(home, *test.unit));
    if (type != no_unit) {
      test.name = std::string(outline_.units[type].name) + "." + test.name;
      test.roots.push_back(graph_.vertex_of(file_, type));
      test.voiding = first_of(test.voiding, voiding_of_class(type));
    }
    test.roots.insert(test.roots.end(), module_hooks_.begin(), module_hooks_.end());
    return test;
  }

  // Its own, or that of a mark which a variable of its file holds.
  static Voiding voiding_of(const File& file, const Unit& unit) {
    Voiding voiding = unit.voiding;
    for (const auto& decorator : unit.decorators) {
      if (contains(decorator.name, '.')) continue;
      for (const Unit& other : outline_of(file).units) {
        if (other.kind == Unit::Kind::variable && other.name == decorator.name)
          voiding = first_of(voiding, other.voiding);
      }
    }
    return voiding;
  }

  Voiding voiding_of_class(UnitId type) {
    const auto [entry, is_new] = class_voidings_.emplace(type, Voiding::none);
    if (!is_new) return entry->second;
    entry->second = voiding_of(file_, outline_.units[type]);
    for (const Unit& unit : outline_.units) {
      if (unit.parent == type && is_hook(unit, file_.text().view()))
        entry->second = first_of(entry->second, unit.voiding);
    }
    return entry->second;
  }

  void find_cpp() {
    for (const Unit& unit : outline_.units) {
      if (unit.voiding == Voiding::none || unit.kind == Unit::Kind::test_case) continue;
      voided_fixtures_.emplace(unit.name == "SetUp" ? unit.owner : unit.name, unit.voiding);
    }
    for (UnitId id = 0; id < outline_.units.size(); ++id) {
      if (outline_.units[id].kind == Unit::Kind::test_case) add_cpp(id);
    }
    if (!tests_.empty()) return;
    // With no framework, the functions that nothing in the file calls are its entry points.
    std::unordered_set<std::string_view> called;
    for (const Unit& unit : outline_.units) {
      for (const UnitReference& reference : unit.references) called.insert(reference.text);
    }
    for (UnitId id = 0; id < outline_.units.size(); ++id) {
      const Unit& unit = outline_.units[id];
      const bool is_entry = unit.kind == Unit::Kind::function && !called.contains(unit.name);
      if (is_entry || unit.kind == Unit::Kind::statement) add_cpp(id);
    }
  }

  void add_cpp(UnitId id) {
    Test& test = add(file_, id);
    const auto suite = test.unit->owner;
    test.devices.is_open = test.dtypes.is_open = true;
    test.voiding = test.unit->voiding;
    if (suite.empty()) return;
    test.name = std::string(suite) + "." + test.name;
    if (const auto* voiding = lookup(voided_fixtures_, suite)) test.voiding = first_of(test.voiding, *voiding);
  }

  Test& add(const File& home, UnitId id) {
    const Unit& unit = outline_of(home).units[id];
    const bool is_named = !unit.name.empty() && unit.kind != Unit::Kind::statement;
    return tests_.emplace_back(Test{.place = {&home, is_named ? home.text().span_of(unit.name) : unit.span},
                                    .name = std::string(is_named ? unit.name : name_of(home.path())),
                                    .unit = &unit,
                                    .roots = {graph_.vertex_of(home, id)}});
  }

  const Codebase& code_;
  const Reachability& graph_;
  const File& file_;
  const Outline& outline_;
  std::vector<VertexId> module_hooks_;
  std::unordered_map<UnitId, Voiding> class_voidings_;
  std::unordered_map<std::string_view, Voiding> voided_fixtures_;
  std::vector<Test> tests_;
};

bool imports(const File& file, std::string_view name) {
  const auto& all = outline_of(file).imports;
  return std::any_of(all.begin(), all.end(), [&](const Outline::Import& import) { return import.name == name; });
}

// It runs over PyTorch's database of ops, or imports a test module that the repository does not have.
bool borrows_tests(const File& file, const Files& files) {
  const auto& all = outline_of(file).imports;
  return std::any_of(all.begin(), all.end(), [&](const Outline::Import& import) {
    if (import.name == "ops" && import.module.ends_with("common_device_type")) return true;
    const auto module = last_name(import.module);
    return module.starts_with("test_") && import.name.starts_with("Test") &&
           files.named(std::string(module) + ".py").empty();
  });
}

}  // namespace

void Allowed::add(const Allowed& other) {
  for (const auto name : other.named) {
    if (!holds(named, name)) named.insert(std::lower_bound(named.begin(), named.end(), name), name);
  }
  is_open |= other.is_open;
}

bool Test::allows(std::string_view device, std::string_view dtype) const {
  const auto is_gpu = [](std::string_view name) { return name != "cpu"; };
  const bool has_device = device == some_gpu ? std::any_of(devices.named.begin(), devices.named.end(), is_gpu)
                                             : is_one_of(device, {"", "cpu"}) || holds(devices.named, device);
  return (has_device || devices.is_open) &&
         (is_one_of(dtype, {"", "float32"}) || dtypes.is_open || holds(dtypes.named, dtype));
}

TestSuite::TestSuite(const Codebase& code) {
  const auto& graph = code.view<Reachability>();
  const auto& ops = code.view<Ops>();
  const auto mentions =
      parallel_map(graph.vertices(), [&](const Vertex& vertex) { return read_mentions(vertex, ops); });
  const auto tests_of = [&](const File* file) {
    if (file->role() != Role::test) return std::vector<Test>();
    std::vector<Test> tests = TestFinder(code, *file).find();
    const bool is_generic = imports(*file, "instantiate_device_type_tests");
    for (Test& test : tests) {
      if (file->language() != Language::python) break;
      const auto scope = graph.test_side_of(test.roots);
      test.devices.add(allowed_by(scope, mentions, &UnitMentions::devices));
      test.dtypes.add(allowed_by(scope, mentions, &UnitMentions::dtypes));
      const Mentions& own = mentions[test.roots.front()].devices;
      test.devices.is_open |= is_generic && own.has_variable && !own.has_setting;
    }
    return tests;
  };
  for (auto& tests : parallel_map(graph.files(), tests_of))
    std::move(tests.begin(), tests.end(), std::back_inserter(tests_));
  for (const File* file : graph.files()) {
    if (!borrower_ && file->role() == Role::test && borrows_tests(*file, code.files())) borrower_ = file;
  }
}

}  // namespace checkdocs
