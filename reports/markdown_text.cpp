#include "reports/markdown_text.h"

#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

std::string escape(std::string_view text) {
  // Another underscore will not do: once that is escaped, it counts as punctuation, beside which emphasis can start.
  const auto is_alphanumeric = [](char c) { return is_letter(c) || is_digit(c); };
  std::string out;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool inside_word =
        at > 0 && at + 1 < text.size() && is_alphanumeric(text[at - 1]) && is_alphanumeric(text[at + 1]);
    const bool starts_url =
        (c == ':' && text.substr(at).starts_with("://")) || (c == '.' && text.substr(0, at).ends_with("www"));
    if (contains("\\`*[]<>&|~#$@{}", c) || (c == '_' && !inside_word) || starts_url) out += '\\';
    out += c;
  }
  return out;
}

}  // namespace

std::string markdown_text(std::string_view text) {
  const std::string line = printable(text);
  const auto parts = split(line, "`");
  // An odd backtick, or two in a row, would pair up otherwise than we think.
  if (parts.size() % 2 == 0 || contains(line, "``")) return escape(line);
  std::string out;
  for (size_t index = 0; index < parts.size(); ++index) {
    const bool is_code = index % 2 == 1 && !contains(parts[index], '|');
    out += is_code ? "`" + std::string(parts[index]) + "`" : escape(parts[index]);
  }
  return out;
}

}  // namespace checkdocs
