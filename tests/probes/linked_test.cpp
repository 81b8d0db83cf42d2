// Links into another repository, of which `--link` gives a clone.
#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Linked, JudgesLinksThatAreNoNewerThanTheClone) {
  const Scratch other;
  other.write("plans/one.md", "# One\n");
  other.commit("Start");
  const Scratch repository;
  const std::string plans = "https://github.com/potter/Plans/blob/main/plans/";
  repository.write("README.md", plans + "one.md\n" + plans + "two.md\n");
  repository.commit("Start");
  repository.write("later.md", plans + "three.md\n");
  repository.git({"add", "."});
  const Outcome later = run_program({"env", "GIT_COMMITTER_DATE=2090-01-01T00:00:00Z",
                                     "GIT_AUTHOR_DATE=2090-01-01T00:00:00Z", "git", "commit", "-m", "Later"},
                                    repository.path());
  ASSERT_EQ(later.status, 0) << later.err;
  const Outcome outcome = repository.check_docs({"--link", "potter/plans=" + other.path()});
  EXPECT_THAT(outcome.out, HasSubstr("two.md` leads to nothing in potter/plans"));
  EXPECT_THAT(outcome.out, Not(testing::AnyOf(HasSubstr("one.md"), HasSubstr("three.md"))));
  EXPECT_EQ(repository.check_docs({}).status, 0);
  EXPECT_THAT(repository.check_docs({"--link", "plans"}).err, HasSubstr("owner/name=DIR"));
}

}  // namespace
}  // namespace checkdocs
