#include "probes/sphinx.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Sphinx, ReadsWarningsAndFailures) {
  std::vector<std::string> found;
  for (const auto& [file, line, message] :
       read_sphinx_warnings("/t/a.rst:3: ERROR: Error in \"b\":\nbad option.\n\nmore\n"
                            "/t/c.py:docstring of c.d:9: WARNING: e\n"
                            "/t/f.md: WARNING: /t/g is lost\nWARNING: h\n",
                            "/t")) {
    found.push_back(fmt::format("{}|{}|{}", file, line, message));
  }
  EXPECT_THAT(found, ElementsAre("a.rst|3|Error in \"b\": bad option.", "c.py|0|in the docstring of c.d: e",
                                 "f.md|0|g is lost", "|0|h"));
  EXPECT_THAT(read_sphinx_failure("\nTheme error:\nno theme named 'clay' found\n"), HasSubstr("theme `clay`"));
  EXPECT_EQ(read_sphinx_failure("/t/a.rst:3: WARNING: b\n"), "");
}

TEST(Sphinx, RunsInACopy) {
  const Scratch repository;
  repository.write("docs/conf.py", "project = 'kiln'\nopen('written', 'w')\n");
  repository.write("docs/index.rst", "Kiln\n====\n");
  repository.commit("Start");
  const Outcome outcome = repository.check_docs({"--sphinx"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, Not(HasSubstr("not checked")));
  EXPECT_EQ(repository.git({"status", "--porcelain", "--ignored"}), "");
}

TEST(Sphinx, IsStoppedIfItNeverEnds) {
  const Scratch repository;
  repository.write("docs/conf.py", "import signal\nsignal.pause()\n");
  repository.write("docs/index.rst", "Kiln\n====\n");
  const Outcome outcome = repository.check_docs({"--sphinx", "--sphinx-timeout", "1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("did not finish in 1 s"));
}

}  // namespace
}  // namespace checkdocs
