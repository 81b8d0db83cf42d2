#include "cli/terminal.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

bool is_capable_terminal(int descriptor) { return isatty(descriptor) == 1 && variable("TERM") != "dumb"; }

}  // namespace

void write_output(const std::string& file, std::string_view content) {
  const bool to_stdout = file.empty() || file == "-";
  std::FILE* stream = to_stdout ? stdout : std::fopen(file.c_str(), "wb");
  bool written = stream && std::fwrite(content.data(), 1, content.size(), stream) == content.size();
  if (stream) written &= (to_stdout ? std::fflush(stream) : std::fclose(stream)) == 0;
  if (!written) throw Error("cannot write to {}: {}", to_stdout ? "standard output" : file, std::strerror(errno));
}

void print_notice(std::string_view kind, std::string_view message) {
  std::fputs(fmt::format("check-docs: {}: {}\n", kind, printable(message)).c_str(), stderr);
}

bool uses_color(const Options& options) {
  if (options.color != "auto") return options.color == "always";
  if (!variable("NO_COLOR").empty() || !options.output.empty()) return false;
  return !is_one_of(variable("FORCE_COLOR"), {"", "0"}) || is_capable_terminal(STDOUT_FILENO);
}

void ProgressLine::show(std::string_view step, size_t done, size_t total) {
  constexpr std::chrono::milliseconds patience(400);
  if (std::chrono::steady_clock::now() - start_ < patience || !is_capable_terminal(STDERR_FILENO)) return;
  std::fputs(fmt::format("\r\x1b[K[{}/{}] {}", done + 1, total, step).c_str(), stderr);
  shown_ = true;
}

void ProgressLine::wipe() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  shown_ = false;
}

}  // namespace checkdocs
