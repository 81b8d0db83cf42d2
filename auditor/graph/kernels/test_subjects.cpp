#include "graph/kernels/test_subjects.h"

#include "base/glob.h"
#include "base/path.h"
#include "code/literals.h"
#include "code/test_calls.h"
#include "code/test_units.h"

namespace checkdocs {
namespace {

using Each = TestChoice::Each;

class SubjectFinder {
 public:
  SubjectFinder(const File& file, const TestChoice& choice, const Codebase& code)
      : file_(file), choice_(choice), outline_(outline_of(file)), graph_(code.view<Reachability>()) {
    for (const Test& test : code.view<TestSuite>().all()) {
      if (test.place.file == &file) tests_.push_back(&test);
    }
  }

  std::vector<TestSubject> find() const {
    if (choice_.each == Each::call) return calls();
    if (choice_.each == Each::file) return {subject({&file_, {}}, name_of(file_.path()), nullptr)};
    std::vector<TestSubject> found;
    for (UnitId id = 0; id < outline_.units.size(); ++id) {
      const Unit& unit = outline_.units[id];
      if (choice_.each == Each::type ? is_test_class(outline_, id) : is_test(unit)) {
        found.push_back(subject({&file_, file_.text().span_of(unit.name)}, unit.name, &unit));
      }
    }
    return found;
  }

 private:
  bool is_test(const Unit& unit) const {
    if (choice_.tests.empty()) return unit.kind == Unit::Kind::test_case || is_test_function(outline_, unit);
    const bool is_nested = unit.parent != no_unit && outline_.units[unit.parent].kind == Unit::Kind::function;
    const bool is_function = unit.kind == Unit::Kind::function || unit.kind == Unit::Kind::test_case;
    return is_function && !is_nested && name_matches(choice_.tests, unit.name, file_);
  }

  std::vector<TestSubject> calls() const {
    std::vector<TestSubject> found;
    if (file_.language() != Language::python) return found;
    for (const Node call : file_.facts(read_test_calls).calls) {
      const Node callee = call.field("function");
      if (!name_matches(choice_.callees, callee.text(), file_)) continue;
      const auto around = std::find_if(outline_.units.begin(), outline_.units.end(), [&](const Unit& unit) {
        return unit.kind != Unit::Kind::type && unit.span.contains(callee.span());
      });
      found.push_back(
          subject({&file_, callee.span()}, callee.text(), around == outline_.units.end() ? nullptr : &*around));
      found.back().call = call;
      found.back().extent = call.span();
    }
    return found;
  }

  TestSubject subject(Place place, std::string_view name, const Unit* unit) const {
    TestSubject subject{place, name, unit ? unit->span : Span{0, file_.text().view().size()}, unit};
    std::vector<VertexId> roots;
    for (UnitId id = 0; id < outline_.units.size(); ++id) {
      if (subject.extent.contains(outline_.units[id].span)) roots.push_back(graph_.vertex_of(file_, id));
    }
    subject.own = vertices(roots);
    for (const Test* test : tests_) {
      if (!subject.extent.contains(test->unit->span)) continue;
      subject.tests.push_back(test);
      roots.insert(roots.end(), test->roots.begin(), test->roots.end());
    }
    std::sort(roots.begin(), roots.end());
    roots.erase(std::unique(roots.begin(), roots.end()), roots.end());
    auto scope = graph_.test_side_of(roots);
    subject.scope = vertices(scope);
    std::erase_if(scope, [&](VertexId id) { return !sets_up(graph_.vertices()[id]); });
    subject.set_up = vertices(graph_.test_side_of(scope));
    return subject;
  }

  static bool sets_up(const Vertex& vertex) {
    return is_hook(*vertex.unit, vertex.file->text().view()) && !lower(vertex.unit->name).starts_with("teardown");
  }

  std::vector<const Vertex*> vertices(const std::vector<VertexId>& ids) const {
    std::vector<const Vertex*> found;
    found.reserve(ids.size());
    for (const VertexId id : ids) found.push_back(&graph_.vertices()[id]);
    return found;
  }

  const File& file_;
  const TestChoice& choice_;
  const Outline& outline_;
  const Reachability& graph_;
  std::vector<const Test*> tests_;
};

}  // namespace

std::vector<TestSubject> subjects_of(const File& file, const TestChoice& choice, const Codebase& code) {
  if (!is_outlined(file) || !outline_of(file).is_reliable) return {};
  return SubjectFinder(file, choice, code).find();
}

bool name_matches(const std::vector<std::string>& globs, std::string_view name, const File& file) {
  const auto imported_as = [&](std::string_view glob, const Outline::Import& import) {
    if (import.local != before(name, ".")) return false;
    const std::string rest(name.substr(import.local.size()));
    // `import a.b as c` and `from a import b` are not told apart here, so try both.
    return glob_matches(glob, std::string(import.module) + rest) ||
           glob_matches(glob, std::string(import.module) + "." + std::string(import.name) + rest);
  };
  const auto& imports = outline_of(file).imports;
  return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
    if (!contains(glob, '.')) return glob_matches(glob, last_name(name));
    return glob_matches(glob, name) ||
           std::any_of(imports.begin(), imports.end(), [&](const auto& import) { return imported_as(glob, import); });
  });
}

}  // namespace checkdocs
