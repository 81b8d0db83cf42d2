#include "source/git_command.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Stream = std::unique_ptr<std::FILE, Closer>;

std::string content_of(std::FILE* file) {
  std::rewind(file);
  std::string content;
  std::array<char, 1 << 14> chunk{};
  while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) content.append(chunk.data(), count);
  return content;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (auto& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> settings) {
  settings.insert(settings.end(), {"GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C"});
  // A hook that runs us has these set, perhaps for another repository.
  StringSet overridden{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"};
  for (const auto& setting : settings) overridden.emplace(before(setting, "="));
  for (char** inherited = environ; *inherited; ++inherited) {
    if (!overridden.contains(before(*inherited, "="))) settings.emplace_back(*inherited);
  }
  return settings;
}

}  // namespace

GitOutput run_git(const std::string& folder, const std::vector<std::string>& arguments,
                  const std::vector<std::string>& environment) {
  std::vector<std::string> command{"git", "-C", folder, "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  auto settings = environment_with(environment);

  // Files, not pipes: an ssh connection that git leaves open would hold a pipe for minutes.
  const Stream out(std::tmpfile());
  const Stream error(std::tmpfile());
  if (!out || !error) return {.error = "cannot create a temporary file for git's output"};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(error.get()), STDERR_FILENO);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, "git", &actions, nullptr, pointers_to(command).data(), pointers_to(settings).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return {.error = "cannot run `git`; install it"};

  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return {status == 0, content_of(out.get()), without_credentials(std::string(trim(content_of(error.get()))))};
}

std::string without_credentials(const std::string& text) {
  static const Regex user(R"(://[^/\s]*@)");
  static const Regex query(R"((://[^\s?'"]*)\?[^\s'"]*)");
  return query.replace_all(user.replace_all(text, "://"), R"(\1)");
}

}  // namespace checkdocs
