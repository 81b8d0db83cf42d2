#include "prose/rst_markers.h"

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs::rst {
namespace {

size_t enumerator_length(std::string_view text) {
  constexpr size_t longest = 10;
  const auto word = before(text.substr(0, longest + 1), " ");
  if (!word.ends_with('.') && !word.ends_with(')')) return 0;
  static const Regex enumerator(R"((?:\d+|[a-zA-Z#]|[ivxl]+|[IVXL]+)[.)]|\((?:\d+|[a-zA-Z#]|[ivxl]+|[IVXL]+)\))");
  return word.size() <= longest && enumerator.is_all_of(word) ? word.size() : 0;
}

}  // namespace

bool is_punctuation(char c) { return c > ' ' && c <= '~' && !is_letter(c) && !is_digit(c); }

bool is_adornment(std::string_view text) {
  return !text.empty() && is_punctuation(text[0]) && text.find_first_not_of(text[0]) == npos;
}

bool starts_with_word(std::string_view text, std::string_view marker) {
  return text.starts_with(marker) && (text.size() == marker.size() || is_space(text[marker.size()]));
}

size_t bullet_length(Lines lines) {
  for (const std::string_view bullet : {"-", "*", "+", "•", "‣", "⁃"}) {
    if (starts_with_word(lines[0].text, bullet)) return bullet.size();
  }
  return 0;
}

size_t enumerator_length(Lines lines) {
  // Otherwise it is a numbered title, or a sentence that starts with an initial.
  const bool stands_alone =
      lines.size() == 1 || lines[1].is_blank() || lines[1].indent > 0 || enumerator_length(lines[1].text) > 0;
  return stands_alone ? enumerator_length(lines[0].text) : 0;
}

size_t field_length(Lines lines) {
  const auto text = lines[0].text;
  if (text.size() < 3 || text[0] != ':' || text[1] == ':' || text[1] == ' ') return 0;
  const size_t colon = find_closing_colon(text, 1);
  return colon == npos || text[colon - 1] == ' ' || contains(text.substr(0, colon), ":`") ? 0 : colon + 1;
}

size_t options_length(Lines lines) {
  if (!lines[0].text.starts_with('-')) return 0;
  static const std::string option = R"((?:-[a-zA-Z0-9] ?|--[a-zA-Z0-9][\w-]*[ =]?)(?:[a-zA-Z][\w-]*|<[^<>]+>)?)";
  static const Regex options(option + "(?:, " + option + ")*");
  const auto names = before(lines[0].text, "  ");
  const bool is_described = names.size() < lines[0].text.size() || (lines.size() > 1 && lines[1].indent > 0);
  return is_described && options.is_all_of(names) ? names.size() : 0;
}

size_t find_closing_colon(std::string_view text, size_t from) {
  for (size_t at = from; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (starts_with_word(text.substr(at), ":")) {
      return at;
    }
  }
  return npos;
}

}  // namespace checkdocs::rst
