#include "code/docstrings.h"

#include <span>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

using Lines = std::span<const std::string_view>;
using Entries = std::vector<DocumentedParameter>;

bool is_underline(std::string_view line) { return trim(line).size() >= 3 && trim(line, " \t-=").empty(); }

std::string_view joined(std::string_view first, std::string_view last) {
  return trim({first.data(), static_cast<size_t>(last.data() + last.size() - first.data())});
}

// The first of these lines with the deeper ones that follow it.
size_t length_of_entry(Lines lines) {
  size_t length = 1;
  while (length < lines.size() && (is_blank(lines[length]) || indent_of(lines[length]) > indent_of(lines[0]))) ++length;
  return length;
}

// Adds `a`, `*args` or `a, b`; nothing unless all are names.
void add_names(std::string_view names, DocumentedParameter entry, Entries& entries) {
  auto parts = split(names, ",");
  for (auto& part : parts) part = trim(part, " \t*\\`");
  if (!std::all_of(parts.begin(), parts.end(), is_identifier)) return;
  for (const auto part : parts) {
    entry.name = part;
    entries.push_back(entry);
  }
}

// False if the lines are prose.
bool read_google_entry(Lines lines, bool is_keyword_section, Entries& entries) {
  static const Regex pattern(R"((?s)^(?:[-*] )?([\w*\\`]+(?:, ?[\w*\\`]+)*) ?(?:\((.*?)\))? ?:(?:\s(.*)|$))");
  const Match match = pattern.find(joined(lines.front(), lines.back()));
  if (match) add_names(match[1], {{}, match[2], trim(match[3]), is_keyword_section}, entries);
  return static_cast<bool>(match);
}

void read_numpy_entry(Lines lines, bool is_keyword_section, Entries& entries) {
  const auto description = lines.size() > 1 ? joined(lines[1], lines.back()) : std::string_view();
  // A lone word with nothing under it is prose, such as "None".
  if (description.empty() && !contains(lines[0], ':')) return;
  add_names(before(lines[0], ":"), {{}, trim(after(lines[0], ":")), description, is_keyword_section}, entries);
}

void read_field(Lines lines, Entries& entries) {
  static const Regex pattern(
      R"((?s)^:(param|parameter|arg|argument|key|keyword|kwarg) +(?:([^:\n]*?) +)?([\w*\\]+) *:(.*))");
  const Match match = pattern.find(joined(lines.front(), lines.back()));
  if (match) add_names(match[3], {{}, match[2], trim(match[4]), match[1].starts_with('k')}, entries);
}

// Entries stand at the indentation of the first; a shallower line or the next underlined title ends them.
template <typename ReadEntry>
size_t read_section(Lines lines, const ReadEntry& read_entry) {
  size_t at = 0;
  while (at < lines.size() && is_blank(lines[at])) ++at;
  const size_t indent = at < lines.size() ? indent_of(lines[at]) : 0;
  while (at < lines.size() && indent_of(lines[at]) == indent) {
    if (at + 1 < lines.size() && is_underline(lines[at + 1])) break;
    const auto line = trim(lines[at]);
    if (line.starts_with(">>>") || is_one_of(lower(trim_right(before(line, ":"))),
                                             {"returns", "return", "raises", "yields", "example", "examples"})) {
      if (!is_lower(line.front())) break;
    }
    const size_t length = length_of_entry(lines.subspan(at));
    read_entry(lines.subspan(at, length));
    at += length;
  }
  return at;
}

bool is_keyword_title(std::string_view title) {
  return is_one_of(title, {"Keyword Args", "Keyword Arguments", "Keyword args", "Keyword arguments", "Kwargs",
                           "Other Parameters", "Other parameters"});
}

bool is_title(std::string_view title) {
  return is_one_of(title, {"Args", "Arguments", "Parameters", "Params"}) || is_keyword_title(title);
}

}  // namespace

Entries docstring_parameters(std::string_view docstring) {
  Entries entries;
  const auto all = split_lines(docstring);
  for (size_t at = 0; at < all.size(); ++at) {
    const Lines lines = Lines(all).subspan(at);
    const auto line = trim(lines[0]);
    const auto title = without_suffix(line, ":");
    const bool keywords = is_keyword_title(title);
    if (line.starts_with(':')) {
      // The first line's indentation is lost to the quotes.
      const size_t length = at == 0 ? 1 : length_of_entry(lines);
      read_field(lines.first(length), entries);
      at += length - 1;
    } else if (is_title(title) && lines.size() > 1 && is_underline(lines[1])) {
      at += 1 + read_section(lines.subspan(2), [&](Lines entry) { read_numpy_entry(entry, keywords, entries); });
    } else if (is_title(title) && line.ends_with(':')) {
      const Lines body = at == 0 ? lines.subspan(1) : lines.first(length_of_entry(lines)).subspan(1);
      bool is_in_sentence = false;  // then a word and a colon are only its wrapped rest
      at += read_section(body, [&](Lines entry) {
        const bool is_prose = is_in_sentence || !read_google_entry(entry, keywords, entries);
        is_in_sentence = is_prose && !is_in_sentence && is_lower(trim(joined(entry.front(), entry.back())).back());
      });
    }
  }
  return entries;
}

Entries doxygen_parameters(std::string_view comment) {
  static const Regex pattern(R"([@\\]param(?: *\[[a-z, /]*\] *| +)((?:\w+,)*\w+)([^@\\]*))");
  Entries entries;
  for (const Match& match : pattern.find_all(comment)) {
    add_names(match[1], {.description = trim(match[2], " \t\n*/!")}, entries);
  }
  return entries;
}

}  // namespace checkdocs
