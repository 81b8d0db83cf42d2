#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace checkdocs {

inline constexpr size_t npos = std::string_view::npos;

// Character classes and case are ASCII's, whatever the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_word_char(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char lower(char c) { return is_upper(c) ? static_cast<char>(c + ('a' - 'A')) : c; }

std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool is_identifier(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }
inline bool contains(std::string_view text, char c) { return text.find(c) != npos; }
inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}
// Whether a container holds a value.
template <typename Range, typename Value>
bool holds(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}
// The first place at or after `from` where `word` stands with no word character on either side, or npos.
size_t find_word(std::string_view text, std::string_view word, size_t from = 0);

// These return views into their argument.
std::string_view trim(std::string_view text, std::string_view characters = " \t\r\n");
std::string_view trim_left(std::string_view text, std::string_view characters = " \t\r\n");
std::string_view trim_right(std::string_view text, std::string_view characters = " \t\r\n");
std::string_view without_prefix(std::string_view text, std::string_view prefix);
std::string_view without_suffix(std::string_view text, std::string_view suffix);
std::string_view before(std::string_view text, std::string_view separator);              // all of it with no separator
std::string_view after(std::string_view text, std::string_view separator);               // empty with no separator
std::string_view before_last(std::string_view text, std::string_view separator);         // empty with no separator
std::string_view after_last(std::string_view text, std::string_view separator);          // all of it with no separator
std::vector<std::string_view> split(std::string_view text, std::string_view separator);  // keeps empty parts
std::vector<std::string_view> split_words(std::string_view text);                        // at runs of white space
std::vector<std::string_view> split_lines(std::string_view text);  // a final line end starts no line

inline bool is_blank(std::string_view line) { return trim(line).empty(); }
// The length of its leading white space, which is all of a blank line.
inline size_t indent_of(std::string_view line) { return line.size() - trim_left(line).size(); }

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
template <typename Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) joined += separator;
    joined += part;
    first = false;
  }
  return joined;
}
// "1 file", "2 files".
std::string count_of(size_t count, std::string_view noun);

// Insertions, deletions, replacements and swaps of neighbours; anything over `limit` comes back as `limit + 1`.
size_t edit_distance(std::string_view a, std::string_view b, size_t limit);
// "; did you mean `x`?" for the closest choice, or nothing if none is close.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& choices);

// The same on every machine and in every release: fingerprints are made of it.
constexpr uint64_t stable_hash(std::string_view text, uint64_t hash = 0xcbf29ce484222325) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

// Hash tables that can be asked with a string_view.
struct StringHash {
  using is_transparent = void;
  size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};
template <typename Value>
using StringMap = std::unordered_map<std::string, Value, StringHash, std::equal_to<>>;
using StringSet = std::unordered_set<std::string, StringHash, std::equal_to<>>;

// The value under a key, or null.
template <typename Map, typename Key>
auto* lookup(Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace checkdocs
