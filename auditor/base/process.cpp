#include "base/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/strings.h"

namespace checkdocs {
namespace {

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Stream = std::unique_ptr<std::FILE, Closer>;

std::string content_of(std::FILE* file) {
  if (std::fseek(file, 0, SEEK_SET) != 0) return {};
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
  for (char** inherited = environ; *inherited; ++inherited) settings.emplace_back(*inherited);
  StringSet seen;
  std::vector<std::string> kept;
  for (auto& setting : settings) {
    if (seen.emplace(before(setting, "=")).second && contains(setting, '=')) kept.push_back(std::move(setting));
  }
  return kept;
}

}  // namespace

ProcessOutput run_process(std::vector<std::string> command, const std::vector<std::string>& environment) {
  auto settings = environment_with(environment);
  // Files, not pipes: a helper that the program leaves running would hold a pipe for minutes.
  const Stream out(std::tmpfile());
  const Stream error(std::tmpfile());
  if (!out || !error) return {.error = "cannot create a temporary file"};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(error.get()), STDERR_FILENO);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, command.front().c_str(), &actions, nullptr, pointers_to(command).data(),
                                   pointers_to(settings).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return {.error = std::strerror(failure)};

  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return {true, WIFEXITED(status) ? WEXITSTATUS(status) : -1, content_of(out.get()), content_of(error.get())};
}

}  // namespace checkdocs
