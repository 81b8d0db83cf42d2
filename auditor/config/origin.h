#pragma once

#include <memory>
#include <string>

#include "base/span.h"
#include "base/text.h"

namespace checkdocs {

// A config file or a profile.
struct ConfigFile {
  std::string name;  // its path; for a built-in profile, its path in our own sources
  Text text;
  bool is_in_repository = false;
};

// Where a setting was written.
struct Origin {
  std::shared_ptr<const ConfigFile> file;
  Span span;
};

}  // namespace checkdocs
