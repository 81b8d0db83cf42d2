#include <gmock/gmock.h>

#include "base/strings.h"
#include "code/outline.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

class CoverageCommand : public testing::Test {
 protected:
  void SetUp() override {
    repository_.write("loom/__init__.py",
                      "import torch\n"
                      "@torch.library.custom_op('loom::weave', device_types=('cpu', 'cuda'))\n"
                      "def _weave(a): ...\n"
                      "def cloth(a): return _weave(a)\n");
    repository_.write("tests/test_loom.py",
                      "import loom\n"
                      "def test_host(): loom.cloth(ones(torch.float16))\n"
                      "@skip('slow')\n"
                      "def test_card(): loom.cloth(ones('cuda'))\n");
  }
  std::string print(const std::string& format) const {
    return repository_.check_docs({"coverage", "--format", format}).out;
  }

  Scratch repository_;
};

TEST_F(CoverageCommand, ShowsThePathInEachFormat) {
  EXPECT_THAT(print("text"), HasSubstr("tests/test_loom.py:2 test_host -> cloth -> _weave -> loom::weave"));
  EXPECT_THAT(print("text"), HasSubstr("1 backed, 1 skipped-only, 0 unbacked, 0 unknown"));
  EXPECT_THAT(print("markdown"), HasSubstr("| `loom::weave` | ✅ (float16) | ⚠️ tests skipped |"));
  const std::string json = join(split_words(print("json")), "");
  EXPECT_THAT(json, HasSubstr(R"("device":"cuda","status":"skipped-only")"));
  EXPECT_THAT(json, HasSubstr(R"("name":"test_host","via":["cloth","_weave","loom::weave"])"));
}

TEST_F(CoverageCommand, ItsMarkdownIsASupportTableThatPassesTheAudit) {
  repository_.write("README.md", print("markdown"));
  EXPECT_EQ(repository_.check_docs({}).status, 0);
  EXPECT_THAT(repository_.check_docs({"explain", "README.md:3"}).out, HasSubstr("float16 on CPU: test_host -> cloth"));
}

TEST_F(CoverageCommand, RefusesAnUnknownFormat) {
  const Outcome outcome = repository_.check_docs({"coverage", "--format", "sarif"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("text, markdown or json"));
}

TEST(TestRules, NameTheirMistakes) {
  const std::pair<const char*, const char*> cases[] = {
      {"must = { cals = 'x' }", "did you mean `calls`"},
      {"must = { passes = 'x' }", "`passes` cannot be asked of a test"},
      {"when = { calls = 'x' }", "either `forbid`, or `must`"},
      {"call = 'x'\nmust = { at-most = { tol = { flaot32 = 1 } } }", "did you mean `float32`"},
  };
  for (const auto& [keys, message] : cases) {
    const Scratch repository;
    repository.write("check-docs.toml", std::string("[[test-rule]]\nfiles = 'tests'\n") + keys);
    EXPECT_THAT(repository.check_docs({}).err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace checkdocs
