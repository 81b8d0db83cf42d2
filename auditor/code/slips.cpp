#include "code/slips.h"

#include "base/data.h"
#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

// The edits that may repair TOML, whose parser stopped in `line`.
std::vector<Slip> likely_toml_slips(std::string_view toml, std::string_view line) {
  static const Regex colon(R"((?:^|[{,])\s*["']?([\w.-]+)["']?(:) )");
  static const Regex truth(R"(([\w.-]+) ?= ?(True|False)\b)");
  static const Regex open_table(R"(^\[([\w.-]+)$)");
  std::vector<Slip> slips;
  if (const Match key = colon.find(line))
    slips.push_back({Slip::Kind::colon_for_equals, span_in(toml, key[1]), span_in(toml, key[2]), " ="});
  if (const Match value = truth.find(line))
    slips.push_back({Slip::Kind::misspelt_keyword, span_in(toml, value[1]), span_in(toml, value[2]), lower(value[2])});
  if (const Match table = open_table.find(line)) {
    const Span name = span_in(toml, table[1]);
    slips.push_back({Slip::Kind::missing_bracket, name, {name.end, name.end}, "]"});
  }
  if (auto slip = string_left_open(toml, line)) slips.push_back(std::move(*slip));
  const auto above = after_last(trim_right(toml.substr(0, span_in(toml, line).begin)), "\n");
  if (!above.empty() && contains("\"']}", above.back())) {
    const size_t end = span_in(toml, above).end;
    slips.push_back({Slip::Kind::missing_comma, last_word_of(toml, above), {end, end}, ","});
  }
  return slips;
}

// Docs often show several values for one key, and a writer who slips once may do so on the next line too.
bool is_sound_toml(const std::string& toml, size_t repairs_left) {
  const DataFile parsed = parse_toml(toml);
  if (parsed.error.empty() || contains(parsed.error, "redefine")) return true;
  if (repairs_left == 0) return false;
  const auto slips = likely_toml_slips(toml, line_around(toml, parsed.error_offset));
  return !slips.empty() && is_sound_toml(slips.front().applied_to(toml), repairs_left - 1);
}

}  // namespace

std::string_view line_around(std::string_view text, size_t offset) {
  const size_t begin = text.substr(0, offset).rfind('\n') + 1;
  return before(text.substr(begin), "\n");
}

Span last_word_of(std::string_view text, std::string_view part) {
  static const Regex last(R"((\w+(?:[./-]\w+)*)\W*$)");
  const Match word = last.find(part);
  return span_in(text, word ? word[1] : part);
}

std::optional<Slip> string_left_open(std::string_view text, std::string_view line) {
  static const Regex open(
      R"re(^(?:[^"'#\\]|"[^"\\]*"|'[^'\\]*')*(["'])[^"'\\]*?([\w./-]+)[.!?]?( ?[\]),}][^"']*|)$)re");
  const Match string = open.find(line);
  if (!string) return std::nullopt;
  const size_t end = span_in(text, line).end - string[3].size();
  return Slip{Slip::Kind::missing_quote, span_in(text, string[2]), {end, end}, std::string(string[1])};
}

// To a parser, JSON is an expression of Python's.
std::vector<Slip> find_json_slips(std::string_view json) {
  if (!json.starts_with('{') || !trim_right(json).ends_with('}')) return {};
  std::vector<Slip> slips = find_python_slips(json, false);
  std::erase_if(slips, [](const Slip& slip) {
    return slip.kind != Slip::Kind::missing_comma && slip.kind != Slip::Kind::missing_quote;
  });
  for (Slip& slip : slips) slip.is_doubtful = true;
  return slips;
}

std::vector<Slip> find_toml_slips(std::string_view toml) {
  constexpr size_t longest_text = 8192;
  constexpr size_t most_repairs = 3;
  // Without a table or an assignment it may be YAML or JSON under a wrong label.
  static const Regex own_syntax(R"((?m)^\s*(\[[\w.-]+\]\s*$|[\w.-]+ = ))");
  if (toml.size() > longest_text || !own_syntax.is_in(toml)) return {};
  const DataFile parsed = parse_toml(toml);
  if (parsed.error.empty() || contains(parsed.error, "redefine")) return {};
  for (Slip& slip : likely_toml_slips(toml, line_around(toml, parsed.error_offset))) {
    if (is_sound_toml(slip.applied_to(toml), most_repairs)) return {std::move(slip)};
  }
  return {};
}

}  // namespace checkdocs
