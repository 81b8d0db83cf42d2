#pragma once

#include <string>
#include <vector>

namespace checkdocs {

struct ProcessOutput {
  bool started = false;
  int status = -1;  // its exit code; -1 if a signal ended it
  std::string out;
  std::string error;
};

// Runs a program from the PATH, with no shell and no input, and waits for it. Each of `environment` is NAME=VALUE, or a
// bare NAME to unset it; of two for one name the first wins. The rest is inherited.
ProcessOutput run_process(std::vector<std::string> command, const std::vector<std::string>& environment = {});

}  // namespace checkdocs
