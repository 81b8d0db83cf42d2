// The protocol's envelope: headers, an empty line, and as many bytes as `Content-Length` says.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace checkdocs::lsp {

struct Frame {
  std::string body;
  std::string problem;  // why it was refused
};

class FrameReader {
 public:
  explicit FrameReader(int descriptor) : descriptor_(descriptor) {}

  // Nothing at the end of the input. After a bad frame it carries on from the next `Content-Length`.
  std::optional<Frame> next();

 private:
  bool fill();
  std::optional<std::string> read_headers();
  bool skip(size_t count);

  int descriptor_;
  std::string pending_;
  size_t refused_bytes_ = 0;  // of a body that is too large, still to come
};

// If the reader has gone, the frame is dropped: the input ends soon after.
void write_frame(int descriptor, std::string_view body);

}  // namespace checkdocs::lsp
