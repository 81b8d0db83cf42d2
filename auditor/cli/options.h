#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/request.h"
#include "model/severity.h"

namespace checkdocs {

// The command line, parsed.
struct Options {
  std::vector<std::string> command_line;
  std::string command;
  std::string argument;  // of `explain` and `refs`
  Request request;
  std::vector<std::string> paths;  // as typed
  std::string format;
  std::string output;
  std::vector<std::string> reports;  // each is FORMAT=FILE
  std::string baseline;
  std::string write_baseline;
  bool with_graph = false;
  std::optional<Severity> fail_on = Severity::warning;
  std::string color = "auto";
  bool show_info = false;
  size_t jobs = 0;
  bool no_cache = false;
  bool timings = false;
  int port = 0;
};

// Nothing if the command line only asked for help or the version, which has then been printed. Throws an Error for a
// bad one.
std::optional<Options> parse_options(std::vector<std::string> arguments);

}  // namespace checkdocs
