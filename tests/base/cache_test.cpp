#include "base/cache.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const std::string& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

TEST(Cache, KeepsValuesApartByKindAndKey) {
  const Scratch folder;
  Cache cache;
  cache.open(folder.path());
  cache.put("a", "key", "value");
  EXPECT_EQ(cache.get("a", "key"), "value");
  EXPECT_EQ(cache.get("b", "key"), std::nullopt);
  EXPECT_EQ(cache.get("a", "other"), std::nullopt);
}

TEST(Cache, DamageIsAMiss) {
  const std::string sealed = seal_entry("name", "some value");
  for (size_t at = 0; at < sealed.size(); ++at) {
    std::string flipped = sealed;
    flipped[at] ^= 1;
    EXPECT_EQ(unseal_entry("name", flipped), std::nullopt);
    EXPECT_EQ(unseal_entry("name", sealed.substr(0, at)), std::nullopt);
  }
  EXPECT_EQ(unseal_entry("another name", sealed), std::nullopt);
}

TEST(Cache, StaysWithinItsCapacity) {
  constexpr uint64_t capacity = 1 << 20;
  const Scratch folder;
  Cache cache;
  cache.open(folder.path(), capacity);
  for (int key = 0; key < 400; ++key) cache.put("a", std::to_string(key), std::string(10000, 'x'));
  cache.trim();
  uint64_t size = 0;
  for (const auto& file : files_in(folder.path())) size += fs::file_size(file);
  EXPECT_THAT(size, testing::AllOf(testing::Le(capacity), testing::Gt(capacity / 2)));
}

// A repository whose audit needs a cached tree and cached history.
class CachedAudit : public testing::Test {
 protected:
  void SetUp() override {
    repository_.write("kiln/__init__.py", "def ramp_up_slowly():\n    pass\n");
    std::string header = "namespace oven {\n";
    for (int shelf = 0; shelf < 200; ++shelf) header += "int shelf_" + std::to_string(shelf) + "(int load);\n";
    repository_.write("oven.h", header + "}\n");
    repository_.write("README.md", "Call `ramp_up_slowly`, then `oven::shelf_1`.\n\nCall `ramp_up_slowly` twice.\n");
    repository_.commit("Start");
    repository_.write("kiln/__init__.py", "LIMIT = 1\n");
    repository_.commit("Drop the ramp");
  }

  // `limit` runs in the shell before the audit.
  std::string audit(const std::string& options = "", const std::string& limit = ":") const {
    const auto script = limit + R"(; XDG_CACHE_HOME="$1" "$0" )" + options;
    const Outcome outcome =
        run_program({"bash", "-c", "(" + script + ") | cat", binary_path(), home_.path()}, repository_.path());
    return outcome.out + outcome.err;
  }

  Scratch repository_;
  Scratch home_;
};

TEST_F(CachedAudit, GivesTheSameBytesColdWarmDamagedAndAtAnyJobs) {
  const std::string expected = audit("--no-cache --jobs 1");
  ASSERT_THAT(expected, testing::HasSubstr("2 warnings"));
  EXPECT_TRUE(files_in(home_.path()).empty());
  EXPECT_EQ(audit(), expected);
  ASSERT_GE(files_in(home_.path()).size(), 3);
  EXPECT_EQ(audit(), expected);
  EXPECT_EQ(audit("--jobs 8"), expected);
  for (const auto& file : files_in(home_.path())) fs::resize_file(file, fs::file_size(file) / 2);
  EXPECT_EQ(audit(), expected);
}

TEST_F(CachedAudit, SeesEveryChangeOfItsInputs) {
  audit();
  repository_.write("README.md", "Call `ramp_up_slowly`.\n");
  EXPECT_THAT(audit(), testing::HasSubstr("1 warning"));
  home_.write("settings.toml", "");
  const std::string with_config = "--config " + home_.path() + "/settings.toml";
  EXPECT_THAT(audit(with_config), testing::HasSubstr("1 warning"));
  home_.write("settings.toml", "ignore = [\"names\"]\n");
  EXPECT_THAT(audit(with_config), testing::HasSubstr("No findings"));
  repository_.git({"commit", "--amend", "--quiet", "--message", "Another subject"});
  EXPECT_THAT(audit(), testing::HasSubstr("Another subject"));
}

TEST_F(CachedAudit, SurvivesConcurrentRuns) {
  const std::string expected = audit("--no-cache");
  std::vector<std::jthread> runs;
  runs.reserve(4);
  for (int run = 0; run < 4; ++run) runs.emplace_back([&] { EXPECT_EQ(audit(), expected); });
}

TEST_F(CachedAudit, SurvivesADiskThatTakesNothing) {
  const std::string expected = audit("--no-cache");
  EXPECT_EQ(audit("", "trap '' XFSZ; ulimit -f 0"), expected);
  EXPECT_TRUE(files_in(home_.path()).empty());
  home_.remove("check-docs");
  home_.write("check-docs", "a file where the folder should be");
  EXPECT_EQ(audit(), expected);
}

TEST_F(CachedAudit, SurvivesAFullDiskAndAReadOnlyOne) {
  const auto with_disk = [&](const std::string& options, const std::string& command) {
    const auto script = "mount -t tmpfs -o " + options + R"( none "$1" && export XDG_CACHE_HOME="$1" && )" + command;
    return run_program({"unshare", "--map-root-user", "--mount", "bash", "-c", script, binary_path(), home_.path()},
                       repository_.path());
  };
  if (with_disk("ro", "true").status != 0) GTEST_SKIP() << "this system lets a test mount no disk of its own";
  const std::string expected = audit("--no-cache");
  for (const auto* options : {"size=8k", "nr_inodes=4", "ro"}) {
    const Outcome twice = with_disk(options, R"({ "$0"; "$0"; })");
    EXPECT_EQ(twice.out + twice.err, expected + expected) << options;
  }
}

TEST_F(CachedAudit, TimesAReplayToo) {
  EXPECT_THAT(audit("--timings"), testing::HasSubstr("timing: stale-symbol"));
  EXPECT_THAT(audit("--timings"), testing::HasSubstr("timing: replay"));
}

TEST_F(CachedAudit, SurvivesAKillInMidWrite) {
  const std::string expected = audit("--no-cache");
  EXPECT_NE(audit("", "ulimit -c 0 -f 0"), expected);
  EXPECT_THAT(files_in(home_.path()), testing::Not(testing::IsEmpty())) << "the kill should leave a draft";
  EXPECT_EQ(audit(), expected);
}

}  // namespace
}  // namespace checkdocs
