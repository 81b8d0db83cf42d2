#include "base/unicode.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace checkdocs {
namespace {

constexpr char32_t replacement = 0xFFFD;

// The length of the sequence at `at`, or a negative number.
utf8proc_ssize_t decode(std::string_view text, size_t at, utf8proc_int32_t& code_point) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                          static_cast<utf8proc_ssize_t>(text.size() - at), &code_point);
}

bool steers_a_terminal(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

char32_t next_code_point(std::string_view text, size_t& at) {
  if (is_ascii(text[at])) return static_cast<char32_t>(text[at++]);
  utf8proc_int32_t code_point = 0;
  const auto length = decode(text, at, code_point);
  at += length > 0 ? static_cast<size_t>(length) : 1;
  return length > 0 ? static_cast<char32_t>(code_point) : replacement;
}

void append_code_point(std::string& text, char32_t code_point) {
  const auto value = static_cast<utf8proc_int32_t>(code_point);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(utf8proc_codepoint_valid(value) ? value : replacement, bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

size_t count_code_points(std::string_view text) {
  // Eight bytes at a time, since every finding on a huge line counts its columns. Continuation bytes are 10xxxxxx.
  constexpr uint64_t ones = 0x0101010101010101;
  size_t count = text.size();
  for (; text.size() >= sizeof(uint64_t); text.remove_prefix(sizeof(uint64_t))) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, text.data(), sizeof bytes);
    count -= ((bytes >> 7 & ~bytes >> 6 & ones) * ones) >> 56;
  }
  return count - std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; });
}

bool is_utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    for (uint64_t bytes = 0; at + sizeof bytes <= text.size(); at += sizeof bytes) {
      std::memcpy(&bytes, text.data() + at, sizeof bytes);
      if (bytes & 0x8080808080808080) break;
    }
    at = std::find_if_not(text.begin() + at, text.end(), [](char c) { return is_ascii(c); }) - text.begin();
    if (at == text.size()) break;
    utf8proc_int32_t code_point = 0;
    const auto length = decode(text, at, code_point);
    if (length <= 0) return false;
    at += static_cast<size_t>(length);
  }
  return true;
}

size_t display_width(char32_t code_point) {
  return code_point < 0x80 ? 1 : static_cast<size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code_point)));
}

size_t display_width(std::string_view text) {
  size_t width = 0;
  for (size_t at = 0; at < text.size();) width += display_width(next_code_point(text, at));
  return width;
}

std::string printable(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_code_point(text, at);
    if (c == '\t' || c == '\n') {
      result += ' ';
    } else if (steers_a_terminal(c)) {
      result += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
    } else {
      append_code_point(result, c);
    }
  }
  return result;
}

}  // namespace checkdocs
