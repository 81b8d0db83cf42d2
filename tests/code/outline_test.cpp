#include "code/outline.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace checkdocs {
namespace {

using testing::ElementsAre;

std::vector<std::string> names_of(const Outline& outline) {
  std::vector<std::string> names;
  names.reserve(outline.units.size());
  for (const Unit& unit : outline.units) names.emplace_back(unit.name);
  return names;
}

TEST(Outline, NamesCppDefinitions) {
  const std::pair<const char*, const char*> cases[] = {
      {"template <class T, int N = (3 > 2)> LIB_API std::vector<T> rows(T a = {}) noexcept { }", "rows"},
      {"__global__ void BOUNDS(32) __cluster_dims__(2) rows() { }", "rows"},
      {"template <> struct ALIGN(16) Loom<float> final : Base<int> { void weave() {} };", "Loom"},
      {"Loom::Loom(int a) : warp_{a}, weft_(a) { }", "Loom"},
      {"auto Loom<T>::width() const -> Size { }", "width"},
      {"IMPLEMENT(rows)\n(int a) { }", "IMPLEMENT"},
      {"namespace a::b { extern \"C\" { using Row = int; void declared(); } }", "Row"},
      {"#define ROWS(a) \\\n  a + 1 // }\n", "ROWS"},
  };
  for (const auto& [source, name] : cases) EXPECT_THAT(names_of(outline_cpp(source)), ElementsAre(name)) << source;
}

TEST(Outline, NestsPythonDefinitions) {
  const Outline outline = outline_python("a, b = 1, \\\n2\nclass C:\n    x = (\n1)\n    async def m(self): 'def no'\n");
  ASSERT_THAT(names_of(outline), ElementsAre("a", "b", "C", "m"));
  EXPECT_EQ(outline.units[3].parent, 2);
}

TEST(Outline, SurvivesEveryTruncation) {
  const std::string_view cpp =
      "#if A\nTORCH_LIBRARY(a, m) { m.def(, \"x(\"); m.impl(); }\n#else\nTEST(,) { operator }\n#endif\n#define P(a) "
      "a##\n";
  const std::string_view python = "@\n@a.b(\ndef f(x=getattr(, f'{')): pass\nfrom import (\nx = = \"\"\"";
  for (size_t size = 0; size <= cpp.size(); ++size) {
    for (const auto& registration : outline_cpp(cpp.substr(0, size)).registrations)
      EXPECT_LE(registration.span.end, size);
  }
  for (size_t size = 0; size <= python.size(); ++size) {
    for (const Unit& unit : outline_python(python.substr(0, size)).units) EXPECT_LE(unit.span.end, size);
  }
  EXPECT_FALSE(outline_python(python).is_reliable);
}

}  // namespace
}  // namespace checkdocs
