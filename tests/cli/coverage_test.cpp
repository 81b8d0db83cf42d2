#include <gmock/gmock.h>

#include "base/strings.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace checkdocs
