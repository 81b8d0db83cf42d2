#include <gmock/gmock.h>

#include "base/strings.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

class Refs : public testing::Test {
 protected:
  Refs() {
    repository.write("kiln/__init__.py", "from .oven import Oven, Wheel\n");
    repository.write("kiln/oven.py", "class Oven:\n    def run(self): ...\n\nclass Wheel:\n    def run(self): ...\n");
    repository.write("README.md",
                     "You can run it with `Oven.run`, once KILN_PEAK is set.\n"
                     "`Wheel.run` spins. See [the guide](docs/guide.rst#top) and `kiln/oven.py`.\n"
                     "Neither KILN_PEAK_MAX nor `spare/oven.py` nor `oven.py.bak` counts.\n"
                     "```python\n"
                     "import kiln\n"
                     "a, b = 1, 2\n"
                     "first = kiln.Oven()\n"
                     "first.run()\n"
                     "kiln.Wheel().run()\n"
                     "```\n"
                     "Read [what is gone](docs/lost.md).\n");
    repository.write("docs/conf.py", "project = 'kiln'\n");
    repository.write("docs/index.rst", ".. toctree::\n\n   guide\n");
    repository.write("docs/guide.rst",
                     "Call :meth:`this <kiln.oven.Oven.run>`.\n\n"
                     ".. literalinclude:: ../kiln/oven.py\n");
  }

  // Each line's place.
  std::vector<std::string> places(const std::string& name) const {
    const Outcome outcome = repository.check_docs({"refs", name});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<std::string> found;
    for (const auto line : split_lines(outcome.out)) found.emplace_back(before(line, ": "));
    return found;
  }

  Scratch repository;
};

TEST_F(Refs, ListsWhatMentionsAName) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> table{
      {"kiln.Oven.run", {"README.md:1:27", "README.md:8:7", "docs/guide.rst:1:34"}},
      {"run()", {"README.md:1:27", "README.md:2:8", "README.md:8:7", "README.md:9:14", "docs/guide.rst:1:34"}},
      {"KILN_PEAK", {"README.md:1:38"}},
      {"kiln/oven.py", {"README.md:2:61", "docs/guide.rst:3:21"}},
      {"oven.py", {"README.md:2:61", "docs/guide.rst:3:21"}},
      {"docs/guide.rst", {"README.md:2:36", "docs/index.rst:3:4"}},
      {"docs/lost.md", {"README.md:11:21"}},
  };
  for (const auto& [name, wanted] : table) EXPECT_EQ(places(name), wanted) << name;
}

TEST_F(Refs, ShowsTheLine) {
  EXPECT_EQ(repository.check_docs({"refs", "KILN_PEAK"}).out,
            "README.md:1:38: You can run it with `Oven.run`, once KILN_PEAK is set.\n");
}

TEST_F(Refs, SaysWhenThereIsNothing) {
  for (const char* name : {"absent_name", "::", ".", "a..b"}) {
    const Outcome outcome = repository.check_docs({"refs", name});
    EXPECT_EQ(outcome.status, 0) << name;
    EXPECT_EQ(outcome.out, "") << name;
    EXPECT_THAT(outcome.err, testing::HasSubstr("no doc mentions"));
  }
  EXPECT_EQ(repository.check_docs({"refs", " "}).status, 2);
}

}  // namespace
}  // namespace checkdocs
