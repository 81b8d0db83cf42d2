#include "source/git_command.h"

#include "base/process.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {

GitOutput run_git(const std::string& folder, const std::vector<std::string>& arguments,
                  std::vector<std::string> environment) {
  std::vector<std::string> command{"git", "-C", folder, "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  environment.insert(environment.end(), {"GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C"});
  // A hook that runs us has these set, perhaps for another repository.
  environment.insert(environment.end(), {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"});
  auto output = run_process(std::move(command), environment);
  if (!output.started) return {.error = "cannot run `git`: " + output.error};
  return {output.status == 0, std::move(output.out), without_credentials(std::string(trim(output.error)))};
}

std::string without_credentials(const std::string& text) {
  static const Regex user(R"(://[^/\s]*@)");
  static const Regex query(R"((://[^\s?'"]*)\?[^\s'"]*)");
  return query.replace_all(user.replace_all(text, "://"), R"(\1)");
}

}  // namespace checkdocs
