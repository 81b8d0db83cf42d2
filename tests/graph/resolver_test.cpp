#include "graph/resolver/resolver.h"

#include <gtest/gtest.h>

#include "engine/project.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

class Names {
 public:
  explicit Names(const Pairs& files) {
    for (const auto& [path, content] : files) scratch_.write(path, content);
    Request request;
    request.source.repo = scratch_.path();
    project_ = open_project(request);
  }

  const Resolver& resolver() const { return project_.code->view<Resolver>(); }

  // Each name is paired with what it resolves to, or with "absent" or "unknown".
  void expect_answers(const Pairs& answers) const {
    for (const auto& [name, wanted] : answers) {
      const Resolution answer = resolver().resolve(name);
      EXPECT_EQ(answer.found()    ? answer.symbols.front().name
                : answer.absent() ? "absent"
                                  : "unknown",
                wanted)
          << name << ": " << answer.why;
    }
  }

  // Each name is paired with its parameter lists, or with nothing if we cannot be sure.
  void expect_signatures(const Pairs& signatures) const {
    for (const auto& [name, wanted] : signatures) {
      const Resolution callable = resolver().resolve(name);
      ASSERT_TRUE(callable.found()) << name;
      std::string spelled;
      for (const Signature& signature : resolver().signatures(callable)) {
        spelled += "(" + spell_parameters(signature.parameters, callable.symbols.front().language) + ")";
      }
      EXPECT_EQ(spelled, wanted) << name;
    }
  }

 private:
  Scratch scratch_;
  Project project_;
};

TEST(Resolver, FollowsPythonImports) {
  const Names names({
      {"src/kiln/__init__.py",
       "from . import shelf\nfrom ._heat import *\nfrom .glaze import glaze, dip as coat\nimport numpy as np\n"},
      {"src/kiln/_heat.py", "from kiln import *\n__all__ = ['ramp']\ndef ramp(): pass\ndef cool(): pass\n"},
      {"src/kiln/glaze.py", "def glaze(): pass\ndef dip(): pass\ndef load():\n  global CACHE\n  CACHE = {}\n"},
      {"src/kiln/shelf/stack.py", "a, (b, *c) = 1, (2, 3)\n"},
      {"src/kiln/lazy.py", "def __getattr__(name): pass\n"},
      {"src/kiln/wide.py", "from numpy import *\n"},
      {"src/kiln/broken.py", "def (:\n"},
      {"tests/stubs/python/scipy/__init__.py", ""},
      {".gitignore", "_version.py\n"},
  });
  names.expect_answers({
      {"kiln.ramp", "kiln._heat.ramp"},
      {"kiln.cool", "absent"},
      {"kiln.coat", "kiln.glaze.dip"},
      {"kiln.glaze.dip", "kiln.glaze.dip"},
      {"kiln.glaze.CACHE", "kiln.glaze.CACHE"},
      {"kiln.shelf.stack.c", "kiln.shelf.stack.c"},
      {"kiln.shelf.pile", "absent"},
      {"stack.b", "kiln.shelf.stack.b"},
      {"stack.d", "absent"},
      {"kiln.np.zeros", "unknown"},
      {"kiln.lazy.anything", "unknown"},
      {"kiln.wide.anything", "unknown"},
      {"kiln.broken.anything", "unknown"},
      {"kiln._version", "unknown"},
      {"scipy.signal", "unknown"},
      {"dip", "kiln.glaze.dip"},
      {"nothing_at_all", "unknown"},
  });
  EXPECT_TRUE(names.resolver().import("kiln.shelf.stack").found());
  EXPECT_TRUE(names.resolver().import("kiln.ramp").absent());
}

TEST(Resolver, KnowsWhichClassesAreClosed) {
  const Names names(Pairs{{"kiln.py", R"(
import enum, threading
from typing import Generic, TypeVar
class Ware(Generic[TypeVar("T")]):
    __slots__ = ("mass",)
    def dry(self):
        self.is_dry = True
        spare = 1
class Mug(Ware[int]): pass
class Timer(threading.Thread): pass
class Cone(enum.Enum):
    SIX = 6
class Patched: pass
for name in "ab": setattr(Patched, name, 1)
class Egg(Hen): pass
class Hen(Egg): pass
mug = Mug()
)"}});
  names.expect_answers({
      {"Mug.is_dry", "kiln.Ware.is_dry"},
      {"Mug.mass", "kiln.Ware.mass"},
      {"Mug.spare", "absent"},
      {"Timer.spare", "unknown"},
      {"Cone.TEN", "absent"},
      {"Cone.value", "unknown"},
      {"Patched.a", "unknown"},
      {"Egg.shell", "unknown"},
      {"kiln.mug.dry", "kiln.Ware.dry"},
  });
}

TEST(Resolver, KnowsWhatOtherCodeMayAdd) {
  const Names names({
      {"pyproject.toml", "[tool.notes]\nwheel = 1\n[tool.stamp]\nfile = 'kiln/release.py'\n"},
      {"kiln/__init__.py", "import logging\nlog = logging.getLogger('kiln.alarms')\n"},
      {"kiln/native.py", "import bridge\nbridge.fill(__name__)\n"},
      {"kiln/verbs.py", "def teach(cls):\n  for verb in ['trim']: setattr(cls, verb, print)\n"},
      {"kiln/hooks.py", "def mark(gas_oven):\n  gas_oven.owner = 1\ndef tag(pot):\n  pot.stamp = 1\n"},
      {"kiln/ware.py", R"(
class Oven: pass
class Taught:
    def __init_subclass__(cls):
        teach(cls)
class Mug(Taught): pass
class Jug: pass
finish(Jug)
class Shelf(dict): pass
class Lazy:
    def __get__(self, instance, owner): pass
class Rack:
    top = Lazy()
)"},
  });
  names.expect_answers({
      {"kiln.release", "unknown"},
      {"kiln.wheel", "absent"},
      {"kiln.alarms", "unknown"},
      {"kiln.native.fire", "unknown"},
      {"Oven.trim", "unknown"},
      {"Oven.owner", "unknown"},
      {"Oven.stamp", "absent"},
      {"Mug.pour", "unknown"},
      {"Jug.pour", "unknown"},
      {"Shelf.keys", "unknown"},
      {"Shelf.tilt", "absent"},
  });
  EXPECT_FALSE(names.resolver().type_of(names.resolver().resolve("Rack.top").symbols.at(0)).found());
}

TEST(Resolver, ClosesModulesWhoseLazyNamesAreSpelled) {
  const Names names({
      {"kiln/__init__.py", ""},
      {"kiln/old.py", R"(
_MOVED = {"bake": "fire"}
def __getattr__(name):
    if name == "roast":
        return 1
    if name in _MOVED:
        return _MOVED[name]
    raise AttributeError(name)
)"},
      {"kiln/grown.py", R"(
_MOVED = {"bake": "fire"}
_MOVED.update(more())
def __getattr__(name):
    if name not in _MOVED:
        raise AttributeError(name)
    return _MOVED[name]
)"},
      {"kiln/lazy.py", R"(
if TYPE_CHECKING:
    from .old import _MOVED
else:
    sys.modules[__name__] = _LazyModule(__name__, {"old": ["bake"]})
)"},
  });
  names.expect_answers({
      {"kiln.old.bake", "unknown"},
      {"kiln.old.roast", "unknown"},
      {"kiln.old.grill", "absent"},
      {"kiln.grown.grill", "unknown"},
      {"kiln.lazy.bake", "unknown"},
      {"kiln.lazy.grill", "absent"},
  });
}

TEST(Resolver, JoinsThePortionsOfANamespacePackage) {
  const Names names({
      {"ovens/src/studio/ovens/__init__.py", "def fire(): pass\n"},
      {"wheels/src/studio/tools/wheels/__init__.py", "def spin(): pass\n"},
  });
  names.expect_answers({
      {"studio.ovens.fire", "studio.ovens.fire"},
      {"studio.tools.wheels.spin", "studio.tools.wheels.spin"},
      {"studio.tools.wheels.stop", "absent"},
      {"studio.tools.brushes", "unknown"},
  });
}

TEST(Resolver, FindsMembersOfHabitualVariables) {
  const Names names({
      {"kiln/__init__.py",
       "class Kiln:\n  def light(self): pass\nclass GasOven:\n  def vent(self): pass\n"
       "class Wheel:\n  def spin(self): pass\ndef clean(ov: GasOven): pass\n"},
      {"include/pots.h", "struct Glaze { void stir(); };\nvoid dip(const Glaze &gl);\n"},
  });
  names.expect_answers({
      {"ov.vent", "kiln.GasOven.vent"},
      {"ov.spin", "unknown"},
      {"wheel.spin", "kiln.Wheel.spin"},
      {"gl.stir", "Glaze::stir"},
      {"kiln.light", "absent"},
  });
}

TEST(Resolver, ReadsCython) {
  const Names names({
      {"kiln/__init__.py", "from kiln._heat import Probe, ramp\n"},
      {"kiln/_heat.pyx", R"(
cdef extern from "probe.h":
    int read_probe(int port)

@cython.boundscheck(False)
cpdef list[int] ramp(const double[:, ::1] steps not None,  # by the hour
                     unsigned int start=20, *, hold: int = 0):
    def inner(): pass

cdef class Probe:
    cdef readonly int port
    def __cinit__(self, int port): pass
    cdef int raw(self):
        level = 1
    @staticmethod
    def find(str name, **options): pass
)"},
  });
  names.expect_answers({
      {"Probe.port", "kiln._heat.Probe.port"},
      {"kiln.Probe.level", "unknown"},
      {"kiln._heat.inner", "unknown"},
  });
  names.expect_signatures({
      {"kiln.ramp", "(steps, start=20, *, hold=0)"},
      {"kiln.Probe", "(port)"},
      {"kiln.Probe.find", "(name, **options)"},
  });
}

TEST(Resolver, ReadsDecoratedNamespaces) {
  const Names names({
      {"include/kiln/names.h", "#define KILN_NAMESPACE KILN_SHOWN kiln\n#define KILN_NAMESPACE_START namespace kiln\n"},
      {"include/kiln/a.h", "namespace KILN_SHOWN kiln { void fire(); auto __KILN_INLINE__ soak(int hours) {} }\n"},
      {"include/kiln/d.h", "namespace kiln { template <class D> struct Stackable { D& derived(); }; }\n"},
      {"include/kiln/b.h", "namespace KILN_NAMESPACE { void cool(); }\n"},
      {"include/kiln/c.h", "KILN_NAMESPACE_START\n{\nclass Rack {};\n}\nKILN_NAMESPACE_END;\n"},
  });
  names.expect_answers({
      {"kiln::fire", "kiln::fire"},
      {"kiln::soak", "kiln::soak"},
      {"kiln::cool", "kiln::cool"},
      {"kiln::Rack", "kiln::Rack"},
      {"kiln::Rack::tilt", "absent"},
      {"kiln::Stackable::tilt", "unknown"},
      {"kiln::glazes::mix", "unknown"},
      {"kiln::quench", "absent"},
  });
}

TEST(Resolver, GivesPythonSignatures) {
  const Names names(Pairs{{"kiln.py", R"(
from dataclasses import dataclass, field
from elsewhere import Base, magic
def logged(function):
    def call(*args, **kwargs):
        return function(*args, **kwargs)
    return call
def with_oven(function):
    def call(*args, **kwargs):
        return function(None, *args, **kwargs)
    return call
@logged
def fire(cone, /, hold=0, *, vent): pass
@with_oven
def bisque(oven, cone): pass
def marked(function):
    same = cast(Marked, function)
    return same
@marked
def wedge(clay): pass
@magic
def anneal(glass): pass
class Root:
    def __init__(self, a): pass
class Left(Root): pass
class Right(Root):
    def __init__(self, b): pass
    @staticmethod
    def weigh(clay): pass
class Both(Left, Right): pass
class Foreign(Base): pass
@dataclass
class Load:
    shelves: int
    notes: list = field(default_factory=list, kw_only=True)
    total: int = field(init=False)
@dataclass
class GlazeLoad(Load):
    cone: int = 6
)"}});
  names.expect_signatures({
      {"kiln.fire", "(cone, hold=0, *, vent)"},
      {"kiln.bisque", ""},
      {"kiln.anneal", ""},
      {"kiln.wedge", "(clay)"},
      {"kiln.Both", "(b)"},
      {"kiln.Both.weigh", "(clay)"},
      {"kiln.Foreign", ""},
      {"kiln.GlazeLoad", "(shelves, cone=6, *, notes=...)"},
  });
}

TEST(Resolver, LinksBindingsAcrossFiles) {
  const Names names({
      {"kiln/__init__.py", "from kiln._core import *\n"},
      {"csrc/module.cpp", R"(
PYBIND11_MODULE(_core, m) {
  m.attr("HOTTEST") = 1300;
  py::class_<Oven> oven(m, "Oven");
  oven.def(py::init<int>(), py::arg("shelves")).def(py::init<>())
      .def("heat", [](Oven& self, int to, bool slow) {}, "to"_a, py::kw_only(), "slow"_a = false);
  py::enum_<Cone>(m, "Cone").value("SIX", Cone::six).export_values();
  bind_glazes(m);
  auto extras = m.def_submodule("extras");
  bind_elsewhere(extras);
})"},
      {"csrc/glazes.cpp", R"(
void mix(int water, int powder) {}
void bind_glazes(py::module_& parent) {
  auto m = parent.def_submodule("glazes");
  m.def("mix", &mix);
})"},
  });
  names.expect_answers({
      {"kiln.HOTTEST", "kiln._core.HOTTEST"},
      {"kiln.SIX", "kiln._core.SIX"},
      {"kiln.glazes.mix", "kiln._core.glazes.mix"},
      {"kiln.glazes.stir", "absent"},
      {"kiln.Oven.cool", "absent"},
      {"kiln.extras.stir", "unknown"},
  });
  names.expect_signatures({
      {"kiln.Oven", "(shelves)()"},
      {"kiln.Oven.heat", "(to, *, slow=False)"},
      {"kiln.glazes.mix", "(_, _)"},
  });
}

TEST(Resolver, SeesThroughCppMacros) {
  const Names names({
      {"include/kiln/macros.h", R"(
#define KILN_BEGIN_NAMESPACE namespace kiln { \
  inline namespace v3 {
#define KILN_END_NAMESPACE } }
)"},
      {"include/kiln/oven.h", R"(
KILN_BEGIN_NAMESPACE
enum Fuel { gas, wood };
enum class Cone { six };
struct Box { int width; };
class KILN_VISIBLE Oven : public Box {
 public:
  KILN_CONSTEXPR14 explicit Oven(int shelves) KILN_NOEXCEPT;
  void heat(double to);
};
class Timed {
  KILN_ADD_CLOCK(Timed)
  int start();
};
template <typename Base> struct Wrapped : Base {};
using Furnace = Oven;
int broken(@ $ ;
)"
                              "int also_broken);\n"
                              R"(
namespace detail { void vent(int); }
void fire(Oven& oven, Cone cone = Cone::six);
KILN_END_NAMESPACE
namespace at { void ours(); }
)"},
      {"include/kiln/more.h", "namespace kiln { void fire(int hours); }\n"},
  });
  names.expect_answers({
      {"kiln::wood", "kiln::wood"},
      {"kiln::six", "absent"},
      {"kiln::Cone::six", "kiln::Cone::six"},
      {"kiln::Furnace::width", "kiln::Box::width"},
      {"Oven::cool", "absent"},
      {"kiln::Timed::start", "kiln::Timed::start"},
      {"kiln::Timed::stop", "unknown"},
      {"kiln::Wrapped::stop", "unknown"},
      {"kiln::detail::vent", "kiln::detail::vent"},
      {"kiln::quench", "absent"},
      {"at::empty", "unknown"},
      {"std::vector", "unknown"},
  });
  names.expect_signatures({{"kiln::fire", "(int hours)(Oven& oven, Cone cone)"}});
}

}  // namespace
}  // namespace checkdocs
