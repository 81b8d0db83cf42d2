#pragma once

#include <optional>
#include <string>

#include "engine/request.h"

namespace checkdocs {

// All that an audit would read from the repository, without reading a file's content.
struct Inputs {
  Source source;
  std::string key;  // equal keys mean equal inputs
};

// Nothing if the audit depends on more than can be named: the network, another repository, a history that may grow.
std::optional<Inputs> identify_inputs(const Request& request);

}  // namespace checkdocs
