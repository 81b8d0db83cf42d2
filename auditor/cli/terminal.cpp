#include "cli/terminal.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

bool is_capable_terminal(int descriptor) { return isatty(descriptor) == 1 && environment_variable("TERM") != "dumb"; }

bool write_file(const std::string& file, const char* mode, std::string_view content, bool durably = false) {
  std::FILE* stream = std::fopen(file.c_str(), mode);
  if (!stream) return false;
  const bool written = std::fwrite(content.data(), 1, content.size(), stream) == content.size() &&
                       std::fflush(stream) == 0 && (!durably || fsync(fileno(stream)) == 0);
  return std::fclose(stream) == 0 && written;
}

[[noreturn]] void fail_to_write(std::string_view file) {
  throw Error("cannot write to {}: {}", file, std::strerror(errno));
}

}  // namespace

void write_output(const std::string& file, std::string_view content) {
  if (!file.empty() && file != "-") {
    if (!write_file(file, "wb", content)) fail_to_write(file);
  } else if (std::fwrite(content.data(), 1, content.size(), stdout) != content.size() || std::fflush(stdout) != 0) {
    fail_to_write("standard output");
  }
}

void append_output(const std::string& file, std::string_view content) {
  if (!write_file(file, "ab", content)) fail_to_write(file);
}

void replace_file(const std::string& file, std::string_view content) {
  namespace fs = std::filesystem;
  std::error_code failure;
  const auto old = fs::status(file, failure);
  if (file == "-" || (fs::exists(old) && !fs::is_regular_file(old))) return write_output(file, content);
  const std::string target = fs::exists(old) ? fs::canonical(file, failure).string() : file;
  const std::string draft = fmt::format("{}.{}.tmp", target, getpid());
  const bool written = write_file(draft, "wbx", content, true);
  if (written && fs::exists(old)) fs::permissions(draft, old.permissions(), failure);
  if (written && std::rename(draft.c_str(), target.c_str()) == 0) return;
  const int reason = errno;
  fs::remove(draft, failure);
  errno = reason;
  fail_to_write(file);
}

std::string read_input(const std::string& file, std::string_view option) {
  constexpr size_t most_bytes = size_t{256} << 20;
  std::FILE* stream = std::fopen(file.c_str(), "rb");
  if (!stream) throw Error("{}: cannot read {}: {}", option, file, std::strerror(errno));
  std::string content;
  std::array<char, 1 << 14> chunk{};
  size_t count = 0;
  while (content.size() <= most_bytes && (count = std::fread(chunk.data(), 1, chunk.size(), stream)) > 0) {
    content.append(chunk.data(), count);
  }
  const int reason = std::ferror(stream) != 0 ? errno : content.size() > most_bytes ? EFBIG : 0;
  std::fclose(stream);
  if (reason != 0) throw Error("{}: cannot read {}: {}", option, file, std::strerror(reason));
  return content;
}

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

void print_notice(std::string_view kind, std::string_view message) {
  std::fputs(fmt::format("check-docs: {}: {}\n", kind, printable(message)).c_str(), stderr);
}

bool uses_color(const Options& options) {
  if (options.color != "auto") return options.color == "always";
  if (!environment_variable("NO_COLOR").empty() || !options.output.empty()) return false;
  return !is_one_of(environment_variable("FORCE_COLOR"), {"", "0"}) || is_capable_terminal(STDOUT_FILENO);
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
