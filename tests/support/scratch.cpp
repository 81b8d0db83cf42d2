#include "tests/support/scratch.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/strings.h"

namespace checkdocs {

namespace fs = std::filesystem;

Outcome run_program(const std::vector<std::string>& command, const std::string& folder) {
  const Scratch streams;
  const std::string out = streams.path() + "/out";
  const std::string err = streams.path() + "/err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const auto& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw Error("cannot start {}", command[0]);

  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out), read_file(err)};
}

std::string binary_path() { return fs::read_symlink("/proc/self/exe").parent_path() / "check-docs"; }

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

Scratch::Scratch() : path_(fs::temp_directory_path() / "check-docs-test-XXXXXX") {
  if (!mkdtemp(path_.data())) throw Error("cannot create {}", path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Scratch::write(std::string_view file, std::string_view content) const {
  const auto target = fs::path(path_) / file;
  fs::create_directories(target.parent_path());
  std::ofstream(target, std::ios::binary) << content;
}

void Scratch::remove(std::string_view file) const { fs::remove_all(fs::path(path_) / file); }

void Scratch::commit(const std::string& subject) const {
  if (!fs::exists(path_ + "/.git")) git({"init", "--quiet", "--template=", "--initial-branch=main"});
  git({"add", "--all"});
  git({"-c", "maintenance.auto=false", "commit", "--quiet", "--allow-empty", "--message", subject});
}

std::string Scratch::git(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{"git"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Outcome outcome = run_program(command, path_);
  if (outcome.status != 0) throw Error("git {} failed: {}", join(arguments, " "), outcome.err);
  return std::string(trim(outcome.out));
}

Outcome Scratch::check_docs(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{binary_path()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_program(command, path_);
}

}  // namespace checkdocs
