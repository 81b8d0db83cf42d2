// Finds the files that make up a config.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "config/config.h"
#include "config/setting.h"

namespace checkdocs {

struct ConfigLayer {
  std::shared_ptr<const ConfigFile> file;
  Data root;

  Setting settings() const { return {root, file}; }
};

// Each layer comes after those that it extends; the repository's own is the last.
std::vector<ConfigLayer> find_layers(const ConfigRequest& request);

std::vector<std::string> built_in_profile_names();
// Each built-in profile with each repository that it is for.
std::vector<std::pair<std::string, std::string>> repositories_of_profiles();

}  // namespace checkdocs
