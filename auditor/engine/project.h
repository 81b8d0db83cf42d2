#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/request.h"
#include "graph/docs.h"
#include "source/upstream.h"

namespace checkdocs {

// A config's section lists this among its rules to be the one that reports on --upstream.
inline constexpr std::string_view upstream_step = "upstream";

// A snapshot with its config and its knowledge graph. Cheap to copy.
struct Project {
  Source source;
  std::shared_ptr<const Files> files;
  std::shared_ptr<const Config> config;
  std::shared_ptr<const Codebase> code;
  std::shared_ptr<const Docs> docs;
  std::shared_ptr<const Probes> probes;
  std::string branch;                       // that the code is for
  std::optional<Source> base;               // with --base
  std::shared_ptr<const Fetched> upstream;  // with --upstream
};

std::shared_ptr<const Config> read_config(const Request& request, const Files& files);

Project open_project(const Request& request);

// Another snapshot under the same config. It shares all that was extracted from the files that the two have in common.
Project reopen_project(const Project& previous, Source source);

}  // namespace checkdocs
