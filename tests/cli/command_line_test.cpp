// What a newcomer types first, through the real binary.
#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using testing::HasSubstr;

class CommandLine : public testing::Test {
 protected:
  CommandLine() {
    repo.write("README.md", "See the [guide](docs/gone.md).\n");
    repo.write("docs/guide.md", "# Guide\n");
    repo.commit("Start");
  }

  Scratch repo;
};

TEST_F(CommandLine, ALonePathMayBeAnotherRepository) {
  const Scratch elsewhere;
  const Outcome outcome = elsewhere.check_docs({repo.path()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("--> README.md:1:"));
}

TEST_F(CommandLine, ASlipSaysWhatToTypeInstead) {
  const std::vector<std::pair<std::string, std::string>> slips{
      {"docs/giude.md", "did you mean `docs/guide.md`?"},
      {"help", "`check-docs --help` lists those"},
      {"--fix", "--format patch | git apply"},
  };
  for (const auto& [typed, advice] : slips) {
    const Outcome outcome = repo.check_docs({typed});
    EXPECT_EQ(outcome.status, 2) << typed;
    EXPECT_THAT(outcome.err, HasSubstr(advice));
  }
}

TEST_F(CommandLine, HelpListsTheCommandsAndTheOptionsOfAnAudit) {
  const Outcome outcome = repo.check_docs({"--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("serve"));
  EXPECT_THAT(outcome.out, HasSubstr("--write-baseline"));
}

TEST_F(CommandLine, TheOtherUsualBranchNameLeadsToTheDefaultBranch) {
  repo.git({"branch", "-M", "master"});
  const Scratch clone;
  clone.git({"clone", "--quiet", repo.path(), "."});
  EXPECT_THAT(clone.check_docs({"--base", "origin/main"}).err, HasSubstr("default branch is `origin/master`"));
}

TEST(Init, WritesAConfigThatLoadsAndNeverOverwrites) {
  const Scratch repository;
  repository.write("README.md", "# Kiln\n");
  repository.commit("Start");
  repository.git({"remote", "add", "origin", "https://example.org/potters/kiln.git"});
  EXPECT_THAT(repository.check_docs({"init"}).out, HasSubstr("audit 1 page"));
  EXPECT_THAT(read_file(repository.path() + "/check-docs.toml"), HasSubstr("repositories = [\"potters/kiln\"]"));
  EXPECT_EQ(repository.check_docs({}).status, 0);

  const Outcome again = repository.check_docs({"init"});
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("exists already"));
}

TEST(Init, NamesTheBuiltInProfileOfAFork) {
  const Scratch repository;
  repository.write("README.md", "# A fork\n");
  repository.commit("Start");
  repository.git({"remote", "add", "origin", "git@example.org:someone/torch-xpu-ops.git"});
  EXPECT_THAT(repository.check_docs({"init"}).out, HasSubstr("built-in profile torch-xpu-ops"));
  EXPECT_THAT(read_file(repository.path() + "/check-docs.toml"), HasSubstr("extends = \"torch-xpu-ops\""));
}

}  // namespace
}  // namespace checkdocs
