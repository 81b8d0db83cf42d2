// What a pre-merge job does, through the real binary: clones, remotes, baselines and patches.
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "base/text.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

json report_of(const Scratch& repo, std::vector<std::string> arguments) {
  arguments.emplace_back("--format=json");
  const Outcome outcome = repo.check_docs(arguments);
  EXPECT_LT(outcome.status, 2) << outcome.err;
  return json::parse(outcome.out, nullptr, false);
}

// "file subject" for each finding that is more than a hint.
std::vector<std::string> findings_in(const json& report) {
  std::vector<std::string> found;
  for (const auto& finding : report.at("findings")) {
    if (finding["severity"] != "info") found.push_back(finding.value("file", "") + " " + finding.value("subject", ""));
  }
  return found;
}

std::string failure_of(const Scratch& repo, const std::vector<std::string>& arguments) {
  const Outcome outcome = repo.check_docs(arguments);
  EXPECT_EQ(outcome.status, 2);
  return outcome.err;
}

// A project with one old finding, and a page that names `tools/tune.py`.
class PreMerge : public testing::Test {
 protected:
  PreMerge() {
    origin.write("tools/tune.py", "print('tuning')\n");
    origin.write("tools/old.py", "print('old')\n");
    origin.write("README.md", "Run `tools/tune.py`.\n\nOne.\n\nTwo.\n\nThree.\n");
    origin.write("old.md", "Run `tools/old.py`.\n");
    origin.commit("Start");
    origin.remove("tools/old.py");
    origin.commit("Drop the old tool");
  }

  void move_the_tuner() const {
    origin.git({"mv", "tools/tune.py", "tools/tuner.py"});
    origin.commit("Move the tuner");
  }
  void clone(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"clone", "--quiet", "--template=", "file://" + origin.path(), "."});
    local.git(options);
  }

  Scratch origin;
  Scratch local;
};

TEST_F(PreMerge, ADepthOneMergeCommitAndItsFirstParentAreEnough) {
  const std::string base = origin.git({"rev-parse", "HEAD"});
  origin.git({"checkout", "--quiet", "-b", "topic"});
  move_the_tuner();
  origin.git({"checkout", "--quiet", "-b", "merge", "main"});
  origin.git({"merge", "--quiet", "--no-ff", "--no-edit", "topic"});
  clone({"--depth=1"});
  EXPECT_THAT(failure_of(local, {"--base", "origin/main"}), HasSubstr("origin main:refs/remotes/origin/main"));
  EXPECT_THAT(failure_of(local, {"--base", "HEAD^"}), HasSubstr("git fetch --deepen"));

  local.git({"fetch", "--quiet", "--depth=1", "origin", "main:refs/remotes/origin/main"});
  for (const char* ref : {"origin/main", "HEAD^"}) {
    const json report = report_of(local, {"--base", ref});
    EXPECT_THAT(findings_in(report), ElementsAre("README.md tools/tune.py"));
    EXPECT_EQ(report["source"]["base"], base);
    EXPECT_EQ(report["findings"][0]["cause"]["file"], "tools/tuner.py");
  }
}

TEST_F(PreMerge, AMergeBaseOutOfReachSaysHowToDeepen) {
  origin.git({"branch", "topic"});
  move_the_tuner();
  origin.commit("More");
  clone({"--depth=1", "--no-single-branch", "--branch=topic"});
  EXPECT_THAT(failure_of(local, {"--base", "origin/main"}), HasSubstr("git fetch --unshallow"));
  EXPECT_THAT(failure_of(local, {"--base", "main"}), HasSubstr("did you mean `origin/main`"));
  EXPECT_THAT(failure_of(local, {"--base", ""}), HasSubstr("empty"));
}

TEST_F(PreMerge, AHookWorksBeforeTheFirstCommit) {
  local.git({"init", "--quiet"});
  local.write("README.md", "Hello.\n");
  local.git({"add", "."});
  EXPECT_EQ(local.check_docs({"--staged", "--base", "HEAD"}).status, 0);
}

TEST_F(PreMerge, TheBranchIsTheTargetOfTheRequest) {
  for (const std::string variable : {"GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"}) {
    const Outcome outcome =
        run_program({"env", variable + "=release/2", binary_path(), "--format=json"}, origin.path());
    EXPECT_EQ(json::parse(outcome.out)["source"]["branch"], "release/2");
  }
}

// Every file's bytes, but for tracking refs.
std::map<std::string, std::string> contents_of(const Scratch& repo) {
  std::map<std::string, std::string> contents;
  for (const auto& item : fs::recursive_directory_iterator(repo.path())) {
    const std::string path = item.path().string().substr(repo.path().size() + 1);
    if (item.is_regular_file() && !contains(path, "refs/remotes/canon/")) contents[path] = read_file(item.path());
  }
  return contents;
}

TEST_F(PreMerge, UpstreamChangesOnlyTrackingRefsAndAddsOnlyFetchedObjects) {
  origin.git({"branch", "short-lived"});
  clone({"--origin=canon"});
  local.git({"remote", "add", "origin", "/a/fork/that/is/never/fetched"});
  local.git({"tag", "mine"});
  for (const char* setting : {"fetch.prune", "fetch.pruneTags", "fetch.writeCommitGraph"})
    local.git({"config", setting, "true"});
  local.git({"config", "--add", "remote.canon.fetch", "+refs/heads/*:refs/heads/copies/*"});
  local.write("README.md", "Stashed.\n");
  local.git({"stash", "--quiet"});
  local.write("staged.md", "Also run `tools/tune.py`.\n");
  local.git({"add", "staged.md"});
  local.write("README.md", "Run `tools/tune.py`.\n\nOne.\n\nTwo.\n\nThree, unstaged.\n");
  local.write("check-docs.toml", "repositories = ['" + origin.path().substr(1) + "']\n");
  origin.write("README.md", "Run `tools/tuner.py`.\n\nOne.\n\nTwo.\n\nThree.\n");
  move_the_tuner();
  origin.git({"tag", "theirs"});
  origin.git({"branch", "-D", "short-lived"});

  const auto earlier = contents_of(local);
  const json report = report_of(local, {"--upstream"});
  EXPECT_THAT(findings_in(report), ElementsAre("old.md tools/old.py", "staged.md tools/tune.py"));
  EXPECT_EQ(report["upstream"]["remote"], "canon");
  EXPECT_EQ(report["upstream"]["landed"].size(), 1);
  EXPECT_EQ(report["upstream"]["landed"][0]["subject"], "Move the tuner");
  EXPECT_THAT(report["upstream"]["conflicts"], IsEmpty());
  EXPECT_THAT(local.git({"branch", "--remotes"}), Not(HasSubstr("short-lived")));

  auto later = contents_of(local);
  std::erase_if(later, [&](const auto& file) {
    return !earlier.contains(file.first) && file.first.starts_with(".git/objects/") &&
           fs::exists(origin.path() + "/" + file.first);
  });
  // Pruning takes a tracking ref out of the packed ones.
  EXPECT_EQ(later[".git/packed-refs"].find("short-lived"), npos);
  later[".git/packed-refs"] = earlier.at(".git/packed-refs");
  EXPECT_EQ(later, earlier);
  EXPECT_EQ(local.git({"tag"}), "mine");
}

TEST_F(PreMerge, UpstreamNamesAConflictAndReadsItsOwnSide) {
  clone();
  local.write("README.md", "Run `tools/old.py` instead.\n");
  origin.write("README.md", "Run nothing.\n");
  origin.commit("Reword");
  const json report = report_of(local, {"--upstream=origin"});
  EXPECT_THAT(findings_in(report), ElementsAre("old.md tools/old.py"));
  EXPECT_THAT(report["upstream"]["conflicts"], ElementsAre("README.md"));
}

TEST_F(PreMerge, UpstreamCarriesALocalEditAcrossARename) {
  clone();
  local.write("README.md", "Run `tools/tune.py`.\n\nOne.\n\nTwo.\n\nThen `tools/old.py`.\n");
  origin.git({"mv", "README.md", "guide.md"});
  origin.commit("Move the page");
  EXPECT_THAT(findings_in(report_of(local, {"--upstream", "--base", "origin/main"})),
              ElementsAre("guide.md tools/old.py"));
  const json alone = report_of(local, {"--upstream", "--rev", "origin/main"});
  EXPECT_THAT(findings_in(alone), ElementsAre("old.md tools/old.py"));
  EXPECT_EQ(alone["source"]["revision"], origin.git({"rev-parse", "HEAD"}));
}

TEST_F(PreMerge, PreflightFindsTheCanonicalRemoteWhateverItsName) {
  const std::vector<std::string> audit{"--profile=torch-spyre", "--select=stale-path", "--format=markdown"};
  const auto with_upstream = [&] {
    auto arguments = audit;
    arguments.emplace_back("--upstream");
    return local.check_docs(arguments).out;
  };
  clone({"--origin=upstream"});
  EXPECT_THAT(local.check_docs(audit).out, HasSubstr("| Preflight | not checked: needs --upstream"));
  EXPECT_THAT(with_upstream(), HasSubstr("no remote points at torch-spyre/torch-spyre"));

  const Scratch forge;
  move_the_tuner();
  forge.git({"clone", "--quiet", "--bare", origin.path(), "Torch-Spyre/torch-spyre.git"});
  local.git({"remote", "add", "theirs", forge.path() + "/Torch-Spyre/torch-spyre.git"});
  EXPECT_THAT(with_upstream(),
              testing::AllOf(HasSubstr("## Preflight\n\nFetched theirs/main"), HasSubstr("Move the tuner\n"),
                             HasSubstr("`tools/tune.py` no longer exists")));
}

TEST_F(PreMerge, ACheckForNewFindingsOnlyNeedsSomethingToCompareWith) {
  origin.write("check-docs.toml", "select = 'terminology'\n[[terminology]]\nwords = 'simply'\nonly-new = true\n");
  origin.write("old.md", "It simply works.\n");
  origin.commit("Boast");
  clone();
  local.write("new.md", "You simply run it.\n");
  EXPECT_THAT(findings_in(report_of(local, {})), IsEmpty());
  EXPECT_THAT(findings_in(report_of(local, {"--upstream"})), ElementsAre("new.md simply"));
  EXPECT_THAT(findings_in(report_of(local, {"--base", "HEAD"})), ElementsAre("new.md simply"));
}

TEST_F(PreMerge, AFailedFetchGivesTheReasonAndNoCredential) {
  EXPECT_THAT(failure_of(origin, {"--upstream"}), HasSubstr("git remote add upstream"));
  origin.git({"remote", "add", "upstream", "file://me:hunter2@" + local.path() + "/absent"});
  EXPECT_THAT(failure_of(origin, {"--upstream=other"}), HasSubstr("one of upstream"));
  const std::string message = failure_of(origin, {"--upstream"});
  EXPECT_THAT(message, HasSubstr("does not appear to be a git repository"));
  EXPECT_THAT(message, Not(HasSubstr("hunter2")));
}

TEST_F(PreMerge, ABaselineHidesWhatItListsAndNamesWhatIsStale) {
  const std::string file = local.path() + "/baseline";
  EXPECT_EQ(origin.check_docs({"--write-baseline", file}).status, 0);
  EXPECT_THAT(read_file(file), HasSubstr("\nold.md\tstale-path\ttools/old.py\n"));
  origin.git({"mv", "old.md", "moved.md"});
  EXPECT_EQ(report_of(origin, {"--baseline", file})["summary"]["baselined"], 1);

  origin.write("moved.md", "Run `tools/old.py`,\nand `tools/old.py` again.\n");
  EXPECT_THAT(findings_in(report_of(origin, {"--baseline", file})), ElementsAre("moved.md tools/old.py"));

  origin.write("moved.md", "Nothing.\n");
  EXPECT_EQ(report_of(origin, {"--baseline", file})["stale_baseline"][0]["subject"], "tools/old.py");
  EXPECT_FALSE(report_of(origin, {"--baseline", file, "--ignore", "names"}).contains("stale_baseline"));

  origin.write("moved.md", "Run `tools/old.py`.\n");
  local.write("baseline", "moved.md \t stale-path\ttools/old.py \t\r\n");
  EXPECT_EQ(report_of(origin, {"--baseline", file})["summary"]["baselined"], 1);

  local.write("baseline", std::string(1, '\0'));
  EXPECT_THAT(failure_of(origin, {"--baseline", file}), HasSubstr("not a text file"));
  local.write("baseline", "# header\n<<<<<<< ours\n");
  EXPECT_THAT(failure_of(origin, {"--baseline", file}), HasSubstr("baseline:2"));
  EXPECT_THAT(failure_of(origin, {"--baseline", file + ".absent"}), HasSubstr("No such file"));
}

TEST_F(PreMerge, APatchKeepsEncodingsAndLineEnds) {
  const std::map<std::string, std::pair<std::string, Encoding>> pages{
      {"crlf.md", {"One.\r\n\r\nRun `@`,\r\né `@`.\r\n", Encoding::utf8_with_bom}},
      {"mixed ends.md", {"One.\r\n\rRun `@`.\nNo end", Encoding::utf8}},
      {"latin-é.md", {"Café `@`.\n", Encoding::latin1}},
      {"wide.md", {"😀 `@`.\r\n", Encoding::utf16_little}},
  };
  const auto page_with = [](const auto& page, const char* path) {
    return encode(replace_all(page.first, "@", path), page.second);
  };
  for (const auto& [name, page] : pages) origin.write(name, page_with(page, "tools/tune.py"));
  const std::string table = "+-------------------+\n| ``tools/tune.py`` |\n+-------------------+\n";
  origin.write("table.rst", table);
  move_the_tuner();

  const std::string patch = local.path() + "/fix.patch";
  EXPECT_EQ(origin.check_docs({"--report", "patch=" + patch}).status, 1);
  origin.git({"apply", patch});
  for (const auto& [name, page] : pages)
    EXPECT_EQ(read_file(origin.path() + "/" + name), page_with(page, "tools/tuner.py"));
  EXPECT_THAT(findings_in(report_of(origin, {})), ElementsAre("old.md tools/old.py", "table.rst tools/tune.py"));
  EXPECT_EQ(origin.check_docs({"--format=patch"}).out, "");
}

TEST_F(PreMerge, TheGitHubFormatAddsToTheJobSummary) {
  local.write("summary", "earlier\n");
  const Outcome outcome = run_program(
      {"env", "GITHUB_STEP_SUMMARY=" + local.path() + "/summary", binary_path(), "--format=github"}, origin.path());
  EXPECT_THAT(outcome.out, testing::StartsWith("::warning file=old.md,line=1,"));
  EXPECT_THAT(read_file(local.path() + "/summary"), testing::StartsWith("earlier\n# Documentation audit"));
}

}  // namespace
}  // namespace checkdocs
