#include "code/docstrings.h"

#include <fmt/format.h>

#include <optional>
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
  constexpr size_t most_entries = 512;
  if (entries.size() + parts.size() > most_entries || !std::all_of(parts.begin(), parts.end(), is_identifier)) return;
  for (const auto part : parts) {
    entry.name = part;
    entries.push_back(entry);
  }
}

// False if the lines are prose.
bool read_google_entry(Lines lines, Entries& entries) {
  static const Regex pattern(
      R"((?s)^(?:[-*] )?(?::attr:)?([\w*\\`]+(?:, ?[\w*\\`]+)*) ?(?:\((.*?)\))? ?:(?:\s(.*)|$))");
  static const Regex loose(R"((?s)^(?:[-*] )?([\w*`]+)(?: ?\(([^()\n]*)\)(?:\.| --?)| --?)\s(.*))");
  const auto text = joined(lines.front(), lines.back());
  Match match = pattern.find(text);
  if (!match) match = loose.find(text);
  if (match) add_names(match[1], {{}, match[2], trim(match[3])}, entries);
  return static_cast<bool>(match);
}

void read_numpy_entry(Lines lines, Entries& entries) {
  const auto description = lines.size() > 1 ? joined(lines[1], lines.back()) : std::string_view();
  // A lone word with nothing under it is prose, such as "None".
  if (description.empty() && !contains(lines[0], ':')) return;
  // With no colon, a comma may stand before the type.
  add_names(before(lines[0], contains(lines[0], ':') ? ":" : ","), {{}, trim(after(lines[0], ":")), description},
            entries);
}

// The `:type` field that follows a parameter's is for that parameter, by whatever name.
void read_type_field(std::string_view line, std::string_view docstring, Entries& entries) {
  static const Regex pattern(R"(^[:@]type (\w+):)");
  const auto name = pattern.find(line)[1];
  const auto has_field = [&](const char* kind) { return contains(docstring, fmt::format("{} {}:", kind, name)); };
  if (!name.empty() && !has_field("var") && !has_field("param")) entries.push_back({.name = name, .is_field = true});
}

void read_field(Lines lines, Entries& entries) {
  static const Regex pattern(
      R"((?s)^[:@](?:param|parameter|arg|argument|key|keyword|kwarg) +(?:([^:\n]*?) +)?([\w*\\]+) *:(.*))");
  const Match match = pattern.find(joined(lines.front(), lines.back()));
  // With its colon missing, a field runs on into its description.
  if (match && !contains(match[1], " - ")) add_names(match[2], {{}, match[1], trim(match[3]), true}, entries);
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

// The lines of a Google section whose title is the first of these. With none deeper, those up to the next blank one.
Lines body_of_section(Lines lines, bool is_first_line) {
  if (is_first_line) return lines.subspan(1);  // its indentation is lost to the quotes
  const Lines deeper = lines.first(length_of_entry(lines)).subspan(1);
  if (!std::ranges::all_of(deeper, is_blank)) return deeper;
  const Lines rest = lines.subspan(1 + deeper.size());
  return lines.subspan(1, deeper.size() + static_cast<size_t>(std::ranges::find_if(rest, is_blank) - rest.begin()));
}

size_t read_google_section(Lines body, Entries& entries) {
  bool is_in_sentence = false;      // then a word and a colon are only its wrapped rest
  std::optional<bool> has_bullets;  // if the first entry has none, later ones list its values or its parts
  return read_section(body, [&](Lines entry) {
    const auto line = trim_left(entry.front());
    const bool is_bullet = line.starts_with("- ") || line.starts_with("* ") || line.starts_with("*`");
    if (is_bullet && has_bullets == false && !entries.empty()) return;
    has_bullets = has_bullets.value_or(is_bullet);
    const bool is_prose = is_in_sentence || !read_google_entry(entry, entries);
    is_in_sentence = is_prose && !is_in_sentence && is_lower(trim(joined(entry.front(), entry.back())).back());
  });
}

// How many lines a sample takes up, if the first of these starts one. It may show a docstring of its own.
size_t length_of_sample(Lines lines) {
  const auto line = trim(lines[0]);
  if (line.ends_with("::") ? !line.starts_with("..") : line.starts_with(".. code")) return length_of_entry(lines);
  if (!line.starts_with("```")) return 0;
  const auto end = std::find_if(lines.begin() + 1, lines.end(), [](auto one) { return trim(one).ends_with("```"); });
  return end == lines.end() ? 0 : static_cast<size_t>(end - lines.begin()) + 1;
}

enum class Listing { parameters, attributes };

bool is_title(std::string_view title, Listing listing) {
  if (listing == Listing::attributes) return title == "Attributes";
  for (const auto* kind : {"New ", "Required ", "Optional ", "Positional "}) title = without_prefix(title, kind);
  return is_one_of(title, {"Args", "args", "Arg", "Arguments", "Argument", "Parameters", "Parameter", "Params",
                           "Keyword Args", "Keyword Arguments", "Keyword args", "Keyword arguments", "Kwargs",
                           "Other Parameters", "Other parameters"});
}

// A list that is indented under a label, such as a mode's name, tells of what the label names.
bool is_under_a_label(Lines lines, size_t at) {
  constexpr size_t reach = 40;
  // The first line's indentation is lost to the quotes.
  for (size_t above = at; above > 1 && at - above < reach;) {
    const auto line = lines[--above];
    if (!is_blank(line) && indent_of(line) < indent_of(lines[at])) return trim(line).ends_with(':');
  }
  return false;
}

Entries read_listing(std::string_view docstring, Listing listing) {
  Entries entries;
  const auto all = split_lines(docstring);
  size_t end_of_parameter = 0;
  Entries only_typed;  // they come last, so that the others keep their places
  for (size_t at = 0; at < all.size(); ++at) {
    const Lines lines = Lines(all).subspan(at);
    const auto line = trim(lines[0], " \t*#");
    const bool has_title = is_title(trim_right(line, ":*"), listing);
    if (line.starts_with(':') || line.starts_with('@')) {
      // The first line's indentation is lost to the quotes.
      const size_t length = at == 0 ? 1 : length_of_entry(lines);
      if (listing == Listing::parameters) read_field(lines.first(length), entries);
      if (listing == Listing::parameters && at > 0 && at == end_of_parameter)
        read_type_field(line, docstring, only_typed);
      end_of_parameter = line.substr(1).starts_with("param ") ? at + length : 0;
      at += length - 1;
    } else if (has_title && lines.size() > 1 && is_underline(lines[1])) {
      at += 1 + read_section(lines.subspan(2), [&](Lines entry) { read_numpy_entry(entry, entries); });
    } else if (has_title && line.ends_with(':') && !is_under_a_label(all, at)) {
      at += read_google_section(body_of_section(lines, at == 0), entries);
    } else if (const size_t length = at == 0 ? 0 : length_of_sample(lines); length > 0) {
      at += length - 1;
    }
  }
  for (const DocumentedParameter& entry : only_typed) {
    if (std::ranges::count(entries, entry.name, &DocumentedParameter::name) == 0) entries.push_back(entry);
  }
  return entries;
}

// The pattern's groups are the names and the description.
Entries read_commands(const Regex& pattern, std::string_view comment) {
  Entries entries;
  for (const Match& match : pattern.find_all(comment)) {
    add_names(match[1], {.description = trim(match[2], " \t\n*/!"), .is_field = true}, entries);
  }
  return entries;
}

}  // namespace

Entries docstring_parameters(std::string_view docstring) {
  static const Regex doxygen(R"((?m)^\s*@param \w+ +[^\s:][^:\n]*$)");
  Entries entries = read_listing(docstring, Listing::parameters);
  return entries.empty() && doxygen.is_in(docstring) ? doxygen_parameters(docstring) : entries;
}

Entries docstring_attributes(std::string_view docstring) { return read_listing(docstring, Listing::attributes); }

Entries doxygen_parameters(std::string_view comment) {
  static const Regex pattern(R"([@\\]param(?: *\[[a-z, /]*\] *| +)((?:\w+,)*\w+)([^@\\]*))");
  return read_commands(pattern, comment);
}

Entries doxygen_template_parameters(std::string_view comment) {
  static const Regex pattern(R"([@\\]tparam +((?:\w+,)*\w+)([^@\\]*))");
  return read_commands(pattern, comment);
}

}  // namespace checkdocs
