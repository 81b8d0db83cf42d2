#include "base/text.h"

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";
constexpr size_t sniffed_bytes = 8000;  // as many as git looks at

std::string from_utf16(std::string_view bytes, bool little) {
  const auto unit = [&](size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return little ? second << 8 | first : first << 8 | second;
  };
  std::string text;
  for (size_t at = 2; at + 1 < bytes.size(); at += 2) {
    char32_t c = unit(at);
    if (c >> 10 == 0xD800 >> 10 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0xDC00 >> 10) {
      at += 2;
      c = 0x10000 + ((c & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    append_code_point(text, c);
  }
  return text;
}

std::string to_utf16(std::string_view text, bool little) {
  std::string bytes;
  const auto put = [&](char32_t unit) {
    bytes += static_cast<char>(little ? unit & 0xFF : unit >> 8);
    bytes += static_cast<char>(little ? unit >> 8 : unit & 0xFF);
  };
  put(0xFEFF);
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_code_point(text, at);
    if (c >= 0x10000) put(0xD800 + ((c - 0x10000) >> 10));
    put(c >= 0x10000 ? 0xDC00 + (c & 0x3FF) : c);
  }
  return bytes;
}

void normalise_line_ends(std::string& text) {
  size_t kept = text.find('\r');
  if (kept == npos) return;
  for (size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

Encoding detect_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big;
  if (contains(bytes.substr(0, sniffed_bytes), '\0')) return Encoding::binary;
  if (!is_utf8(bytes)) return Encoding::latin1;
  return bytes.starts_with(utf8_bom) ? Encoding::utf8_with_bom : Encoding::utf8;
}

std::string decode(std::string bytes, Encoding encoding) {
  switch (encoding) {
    case Encoding::utf8:
      return bytes;
    case Encoding::utf8_with_bom:
      return bytes.substr(utf8_bom.size());
    case Encoding::utf16_little:
    case Encoding::utf16_big:
      return from_utf16(bytes, encoding == Encoding::utf16_little);
    case Encoding::latin1: {
      std::string text;
      for (const char byte : bytes) append_code_point(text, static_cast<unsigned char>(byte));
      return text;
    }
    case Encoding::binary:
      break;
  }
  return {};
}

std::string encode(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::utf16_little || encoding == Encoding::utf16_big) {
    return to_utf16(text, encoding == Encoding::utf16_little);
  }
  std::string bytes(encoding == Encoding::utf8_with_bom ? utf8_bom : "");
  if (encoding != Encoding::latin1) return bytes.append(text);
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_code_point(text, at);
    bytes += c < 0x100 ? static_cast<char>(c) : '?';
  }
  return bytes;
}

Text::Text(std::string bytes) : encoding_(detect_encoding(bytes)) {
  content_ = decode(std::move(bytes), encoding_);
  normalise_line_ends(content_);
}

Span Text::span_of(std::string_view part) const { return span_in(content_, part); }

const std::vector<uint32_t>& Text::line_starts() const {
  return line_starts_.get([&] {
    std::vector<uint32_t> starts{0};
    for (size_t at = content_.find('\n'); at != npos; at = content_.find('\n', at + 1)) {
      starts.push_back(static_cast<uint32_t>(at + 1));
    }
    return starts;
  });
}

size_t Text::line_count() const { return line_starts().size() - (line_starts().back() == content_.size() ? 1 : 0); }

size_t Text::line_of(size_t offset) const {
  const auto& starts = line_starts();
  return std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin();
}

Span Text::line_span(size_t line) const {
  const auto& starts = line_starts();
  if (line == 0 || line > starts.size()) return {content_.size(), content_.size()};
  return {starts[line - 1], line < starts.size() ? starts[line] - 1 : content_.size()};
}

Position Text::position(size_t offset) const {
  offset = std::min(offset, content_.size());
  const size_t line = line_of(offset);
  return {line, count_code_points(slice({line_starts()[line - 1], offset})) + 1};
}

size_t Text::offset(Position position) const {
  const Span line = line_span(position.line);
  size_t at = line.begin;
  for (size_t column = 1; column < position.column && at < line.end; ++column) next_code_point(content_, at);
  return at;
}

}  // namespace checkdocs
