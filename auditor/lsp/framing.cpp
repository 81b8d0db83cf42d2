#include "lsp/framing.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <utility>

#include "base/strings.h"

namespace checkdocs::lsp {
namespace {

constexpr size_t most_body_bytes = size_t{64} << 20;
constexpr size_t most_header_bytes = size_t{8} << 10;

// The header is looked for anywhere, since the rest of a frame that was longer than it said may come before it.
std::optional<size_t> content_length(std::string_view headers) {
  constexpr std::string_view name = "content-length:";
  const size_t at = lower(headers).rfind(name);
  if (at == npos) return std::nullopt;
  const auto digits = trim(before(headers.substr(at + name.size()), "\n"));
  size_t length = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  return failure == std::errc() && end == digits.data() + digits.size() ? std::optional(length) : std::nullopt;
}

}  // namespace

bool FrameReader::fill() {
  std::array<char, size_t{64} << 10> chunk;
  ssize_t count = 0;
  while ((count = read(descriptor_, chunk.data(), chunk.size())) < 0 && errno == EINTR) continue;
  if (count > 0) pending_.append(chunk.data(), count);
  return count > 0;
}

std::optional<std::string> FrameReader::read_headers() {
  constexpr std::string_view empty_line = "\r\n\r\n";
  size_t end = 0;
  while ((end = pending_.find(empty_line)) == npos) {
    if (pending_.size() > most_header_bytes) pending_.erase(0, pending_.size() - most_header_bytes);
    if (!fill()) return std::nullopt;
  }
  std::string headers = pending_.substr(0, end);
  pending_.erase(0, end + empty_line.size());
  return headers;
}

bool FrameReader::skip(size_t count) {
  while (pending_.size() < count) {
    count -= pending_.size();
    pending_.clear();
    if (!fill()) return false;
  }
  pending_.erase(0, count);
  return true;
}

std::optional<Frame> FrameReader::next() {
  if (!skip(std::exchange(refused_bytes_, 0))) return std::nullopt;
  const auto headers = read_headers();
  if (!headers) return std::nullopt;
  const auto length = content_length(*headers);
  if (!length) return Frame{.problem = "a message needs a Content-Length header with a number of bytes"};
  if (*length > most_body_bytes) {
    refused_bytes_ = *length;
    return Frame{.problem = fmt::format("a message may have at most {} MiB", most_body_bytes >> 20)};
  }
  while (pending_.size() < *length) {
    if (!fill()) return std::nullopt;
  }
  Frame frame{pending_.substr(0, *length)};
  pending_.erase(0, *length);
  return frame;
}

void write_frame(int descriptor, std::string_view body) {
  const std::string frame = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t count = write(descriptor, rest.data(), rest.size());
    if (count < 0 && errno != EINTR) return;
    if (count > 0) rest.remove_prefix(count);
  }
}

}  // namespace checkdocs::lsp
