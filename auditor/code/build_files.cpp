#include "code/build_files.h"

#include "base/strings.h"

namespace checkdocs {
namespace {

class CMakeReader {
 public:
  explicit CMakeReader(std::string_view text) : rest_(text) {}

  std::vector<CMakeCall> calls() {
    std::vector<CMakeCall> found;
    size_t blocks = 0;
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      const auto name = token();
      skip_blanks();
      if (!is_identifier(name) || !rest_.starts_with('(')) continue;
      found.push_back({name, arguments(), blocks > 0});
      const std::string word = lower(name);
      if (is_one_of(without_prefix(word, "end"), {"if", "foreach", "while", "function", "macro"})) {
        blocks = word.starts_with("end") ? blocks - std::min<size_t>(blocks, 1) : blocks + 1;
      }
    }
    return found;
  }

 private:
  std::string_view take(size_t count) {
    const auto taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // The length of `[[` or `[==[` at the start, or 0.
  size_t bracket_length() const {
    const size_t end = rest_.starts_with('[') ? rest_.find_first_not_of('=', 1) : npos;
    return end != npos && rest_[end] == '[' ? end + 1 : 0;
  }

  std::string_view bracketed() {
    const std::string closer = replace_all(take(bracket_length()), "[", "]");
    const auto content = take(rest_.find(closer));
    take(closer.size());
    return content;
  }

  void skip_blanks() {
    for (rest_ = trim_left(rest_); rest_.starts_with('#'); rest_ = trim_left(rest_)) {
      take(1);
      if (bracket_length() > 0) {
        bracketed();
      } else {
        take(rest_.find('\n'));
      }
    }
  }

  std::string_view token() {
    if (bracket_length() > 0) return bracketed();
    if (rest_.starts_with('(') || rest_.starts_with(')')) return take(1);
    const bool is_quoted = rest_.starts_with('"');
    if (is_quoted) take(1);
    size_t end = 0;
    while (end < rest_.size() && !contains(is_quoted ? "\"" : " \t\r\n()#\"", rest_[end]))
      end += rest_[end] == '\\' ? 2 : 1;
    const auto content = take(end);
    if (is_quoted) take(1);
    return content;
  }

  std::vector<std::string_view> arguments() {
    std::vector<std::string_view> found;
    size_t depth = 0;
    do {
      const char first = rest_.front();
      const auto word = token();
      if (first == '(' || first == ')') {
        depth = first == '(' ? depth + 1 : depth - 1;
      } else {
        found.push_back(word);
      }
      skip_blanks();
    } while (depth > 0 && !rest_.empty());
    return found;
  }

  std::string_view rest_;
};

// The colon that makes a line a rule: outside `$(...)`, and not part of an assignment.
size_t rule_colon(std::string_view line) {
  int depth = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    depth += contains("({", line[at]) ? 1 : contains(")}", line[at]) ? -1 : 0;
    if (depth > 0 || !contains(":=#", line[at])) continue;
    return line[at] == ':' && !trim_left(line.substr(at), ":").starts_with('=') ? at : npos;
  }
  return npos;
}

// Lines, with those that a backslash joins as one.
std::vector<std::string_view> logical_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto line : split_lines(text)) {
    if (lines.empty() || !lines.back().ends_with('\\')) {
      lines.push_back(line);
    } else {
      lines.back() = {lines.back().data(), line.data() + line.size()};
    }
  }
  return lines;
}

}  // namespace

std::vector<IniEntry> read_ini(std::string_view text) {
  std::vector<IniEntry> entries;
  std::string_view section;
  for (const auto line : split_lines(text)) {
    const auto content = trim(line);
    if (content.empty() || contains("#;", content.front())) continue;
    if (is_space(line.front()) && !entries.empty() && !entries.back().key.empty()) {
      auto& value = entries.back().value;
      value = {value.empty() ? content.data() : value.data(), content.data() + content.size()};
    } else if (content.starts_with('[')) {
      section = before(content.substr(1), "]");
      entries.push_back({section, {}, {}});
    } else if (const size_t mark = content.find_first_of("=:"); mark != npos) {
      entries.push_back({section, trim(content.substr(0, mark)), trim(content.substr(mark + 1))});
    }
  }
  return entries;
}

std::vector<CMakeCall> read_cmake(std::string_view text) { return CMakeReader(text).calls(); }

Makefile read_makefile(std::string_view text) {
  Makefile makefile{.makes_rules = contains(text, "$(eval") || contains(text, "${eval")};
  for (const auto line : logical_lines(text)) {
    if (line.starts_with('\t')) continue;
    const auto words = split_words(before(line, "#"));
    if (!words.empty() && is_one_of(words.front(), {"include", "-include", "sinclude"})) {
      makefile.includes.insert(makefile.includes.end(), words.begin() + 1, words.end());
    } else if (const size_t colon = rule_colon(line); colon != npos) {
      for (const auto target : split_words(line.substr(0, colon))) makefile.targets.push_back(target);
    }
  }
  return makefile;
}

}  // namespace checkdocs
