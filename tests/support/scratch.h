#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs a program, with no shell, in a folder.
Outcome run_program(const std::vector<std::string>& command, const std::string& folder = ".");
// The check-docs that was built beside the tests.
std::string binary_path();
std::string read_file(const std::string& path);

// A temporary folder, which becomes a git repository with its first commit. Commits have fixed dates, so fixed ids.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& path() const { return path_; }
  void write(std::string_view file, std::string_view content) const;
  void remove(std::string_view file) const;
  void commit(const std::string& subject) const;
  // Returns its trimmed output, and throws if git fails.
  std::string git(const std::vector<std::string>& arguments) const;
  // Runs check-docs in this folder.
  Outcome check_docs(const std::vector<std::string>& arguments) const;

 private:
  std::string path_;
};

}  // namespace checkdocs
