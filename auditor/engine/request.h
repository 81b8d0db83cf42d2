#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/baseline_entry.h"
#include "probes/open.h"
#include "source/source.h"

namespace checkdocs {

// What a driver asks of the engine.
struct Request {
  SourceRequest source;
  std::optional<std::string> upstream;  // the remote to fetch; an empty name leaves the choice to us
  std::string base;
  std::vector<BaselineEntry> baseline;
  ProbeRequest probes;
  std::string profile;
  std::string config;
  std::string branch;
  std::vector<std::string> paths;  // in the repository; they limit what is reported, not what is read
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  bool one_rule_at_a_time = false;  // so that each can be timed
  // Told of each step as it starts, from any thread but by one at a time. It may be empty.
  std::function<void(std::string_view step, size_t done, size_t total)> progress;
};

}  // namespace checkdocs
