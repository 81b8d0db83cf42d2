#pragma once

#include <memory>

#include "engine/request.h"
#include "graph/docs.h"

namespace checkdocs {

// A snapshot with its config and its knowledge graph. Cheap to copy.
struct Project {
  Source source;
  std::shared_ptr<const Files> files;
  std::shared_ptr<const Config> config;
  std::shared_ptr<const Codebase> code;
  std::shared_ptr<const Docs> docs;
};

Project open_project(const Request& request);

// Another snapshot under the same config. It shares all that was extracted from the files that the two have in common.
Project reopen_project(const Project& previous, Source source);

}  // namespace checkdocs
