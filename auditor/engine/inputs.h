#pragma once

#include <optional>
#include <string>

#include "engine/project.h"
#include "engine/request.h"

namespace checkdocs {

// All that an audit would read from the repository, without reading a file's content.
struct Inputs {
  Source source;
  std::optional<Source> base;
  std::string key;  // equal keys mean equal inputs
};

// Nothing if the audit depends on more than can be named: the network, another repository, a history that may grow.
std::optional<Inputs> identify_inputs(const Request& request);

// The project of exactly these inputs, whatever has happened to the repository since.
Project open_project(const Request& request, const Inputs& inputs);

}  // namespace checkdocs
