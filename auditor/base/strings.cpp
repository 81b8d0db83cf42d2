#include "base/strings.h"

#include <fmt/format.h>

#include <cstring>
#include <numeric>

namespace checkdocs {
namespace {

// The standard's searches among a few characters call `memchr` for each one of the text.
bool is_among(char c, std::string_view characters) {
  for (const char choice : characters) {
    if (c == choice) return true;
  }
  return false;
}

}  // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = is_lower(c) ? static_cast<char>(c - ('a' - 'A')) : c;
  return result;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::all_of(text.begin(), text.end(), is_word_char);
}

size_t find_word(std::string_view text, std::string_view word, size_t from) {
  if (word.empty()) return npos;
  // The standard's `find` stops at each occurrence of the first letter, and is several times slower on a page.
  for (size_t at = from; at < text.size(); ++at) {
    const void* found = memmem(text.data() + at, text.size() - at, word.data(), word.size());
    if (!found) break;
    at = static_cast<size_t>(static_cast<const char*>(found) - text.data());
    const size_t end = at + word.size();
    if ((at == 0 || !is_word_char(text[at - 1])) && (end == text.size() || !is_word_char(text[end]))) return at;
  }
  return npos;
}

std::string_view trim_left(std::string_view text, std::string_view characters) {
  while (!text.empty() && is_among(text.front(), characters)) text.remove_prefix(1);
  return text;
}

std::string_view trim_right(std::string_view text, std::string_view characters) {
  while (!text.empty() && is_among(text.back(), characters)) text.remove_suffix(1);
  return text;
}

std::string_view trim(std::string_view text, std::string_view characters) {
  return trim_right(trim_left(text, characters), characters);
}

std::string_view without_prefix(std::string_view text, std::string_view prefix) {
  return text.starts_with(prefix) ? text.substr(prefix.size()) : text;
}

std::string_view without_suffix(std::string_view text, std::string_view suffix) {
  return text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
}

std::string_view before(std::string_view text, std::string_view separator) {
  return text.substr(0, text.find(separator));
}

std::string_view after(std::string_view text, std::string_view separator) {
  const size_t at = text.find(separator);
  return text.substr(at == npos ? text.size() : at + separator.size());
}

std::string_view before_last(std::string_view text, std::string_view separator) {
  const size_t at = text.rfind(separator);
  return text.substr(0, at == npos ? 0 : at);
}

std::string_view after_last(std::string_view text, std::string_view separator) {
  const size_t at = text.rfind(separator);
  return at == npos ? text : text.substr(at + separator.size());
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (size_t at = text.find(separator); at != npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim_left(text); !text.empty(); text = trim_left(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, [](char c) { return is_among(c, " \t\r\n"); }));
  }
  return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  auto lines = split(text, "\n");
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return join(split(text, from), to);
}

std::string count_of(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

size_t edit_distance(std::string_view a, std::string_view b, size_t limit) {
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > limit) return limit + 1;
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> previous(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    if (*std::min_element(row.begin(), row.end()) > limit) return limit + 1;
  }
  return std::min(row.back(), limit + 1);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& choices) {
  size_t best = std::max<size_t>(2, word.size() / 3) + 1;
  const std::string* closest = nullptr;
  for (const auto& choice : choices) {
    if (const size_t distance = edit_distance(lower(word), lower(choice), best); distance < best) {
      best = distance;
      closest = &choice;
    }
  }
  return closest ? fmt::format("; did you mean `{}`?", *closest) : "";
}

}  // namespace checkdocs
