#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/memo.h"
#include "base/span.h"

namespace checkdocs {

enum class Encoding { utf8, utf8_with_bom, utf16_little, utf16_big, latin1, binary };

// Both start at 1, and columns count code points.
struct Position {
  size_t line = 0;
  size_t column = 0;
  auto operator<=>(const Position&) const = default;
};

// A file's content as UTF-8 with LF line ends and no BOM, however it was stored. Every offset in the auditor is a byte
// offset into this form. A binary file has no content.
class Text {
 public:
  Text() = default;
  explicit Text(std::string bytes);

  std::string_view view() const { return content_; }
  std::string_view slice(Span span) const { return view().substr(span.begin, span.size()); }
  // Where a view into this text lies.
  Span span_of(std::string_view part) const;
  Encoding encoding() const { return encoding_; }

  size_t line_count() const;
  size_t line_of(size_t offset) const;
  Span line_span(size_t line) const;  // without the line end; empty, at the text's end, past the last line
  std::string_view line(size_t line) const { return slice(line_span(line)); }
  Position position(size_t offset) const;
  size_t offset(Position position) const;

 private:
  const std::vector<uint32_t>& line_starts() const;

  std::string content_;
  Encoding encoding_ = Encoding::utf8;
  Lazy<std::vector<uint32_t>> line_starts_;
};

Encoding detect_encoding(std::string_view bytes);
// To UTF-8 with no BOM, and back. Line ends stay as they are.
std::string decode(std::string bytes, Encoding encoding);
std::string encode(std::string_view text, Encoding encoding);

}  // namespace checkdocs
