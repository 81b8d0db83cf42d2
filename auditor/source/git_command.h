// The `git` executable does what libgit2 does wrongly or not at all: fetching, and reading newer kinds of index.
#pragma once

#include <string>
#include <vector>

namespace checkdocs {

struct GitOutput {
  bool ok = false;
  std::string out;
  std::string error;  // without credentials
};

// Runs git in a folder, with no shell, prompt, hook or optional write. `environment` holds more NAME=VALUE pairs.
GitOutput run_git(const std::string& folder, const std::vector<std::string>& arguments,
                  std::vector<std::string> environment = {});

// Text with the user, password and query of each URL taken out.
std::string without_credentials(const std::string& text);

}  // namespace checkdocs
