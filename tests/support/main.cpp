#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/support/scratch.h"
#include "tests/support/written_tests.h"

namespace {

// Neither the user's settings nor a CI's may reach the programs that the tests start.
void isolate_environment(const std::string& home) {
  for (const char* name : {"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GITHUB_BASE_REF", "GITHUB_STEP_SUMMARY",
                           "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "FORCE_COLOR", "NO_COLOR", "XDG_CONFIG_HOME"}) {
    unsetenv(name);
  }
  setenv("XDG_CACHE_HOME", home.c_str(), 1);
  setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
  setenv("GIT_CONFIG_NOSYSTEM", "1", 1);
  for (const std::string role : {"GIT_AUTHOR_", "GIT_COMMITTER_"}) {
    setenv((role + "NAME").c_str(), "test", 1);
    setenv((role + "EMAIL").c_str(), "test@example.org", 1);
    setenv((role + "DATE").c_str(), "2026-03-02T12:00:00Z", 1);
  }
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failed set-up should end the run
  testing::InitGoogleTest(&argc, argv);
  const checkdocs::Scratch home;
  isolate_environment(home.path());
  checkdocs::register_cases();
  checkdocs::register_page_examples();
  return RUN_ALL_TESTS();
}
