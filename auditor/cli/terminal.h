#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "cli/options.h"

namespace checkdocs {

// To a file, or with no name to standard output. Throws an Error if it cannot be written.
void write_output(const std::string& file, std::string_view content);
void append_output(const std::string& file, std::string_view content);
// Whoever reads the file, even after a crash, finds either its old content or the new.
void replace_file(const std::string& file, std::string_view content);
// The file that an option names, or an Error.
std::string read_input(const std::string& file, std::string_view option);
// Empty if it is not set.
std::string_view environment_variable(const char* name);
// "check-docs: KIND: MESSAGE", on standard error.
void print_notice(std::string_view kind, std::string_view message);
// The flag decides; else NO_COLOR, FORCE_COLOR, TERM and whether the output is a terminal.
bool uses_color(const Options& options);

// A status line on standard error, if that is a terminal and the run has grown long. It wipes itself.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { wipe(); }

  void show(std::string_view step, size_t done, size_t total);
  void wipe();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace checkdocs
