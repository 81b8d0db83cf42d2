#include "graph/history/former_definition.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "base/strings.h"
#include "graph/history/past_text.h"

namespace checkdocs {
namespace {

struct FormerDefinitions {
  explicit FormerDefinitions(const Codebase& /*code*/) {}
  LazyMap<FormerDefinition> known;
};

void read_own_line(std::string_view line, std::string_view name, FormerDefinition& former) {
  static const Regex keyword(R"(\b(def|class|struct|enum|union|define|using|typedef|namespace)\s+$|^\s*typedef\b)");
  const size_t at = find_word(line, name);
  if (at == npos) return;
  const auto rest = trim(line.substr(at + name.size()));
  former.is_variable = line.substr(0, at).ends_with('.') ||
                       (std::ranges::none_of(trim_left(name, "_").substr(0, 1), is_upper) &&
                        !keyword.is_in(line.substr(0, at)) && !rest.starts_with('(') && !rest.starts_with('"'));
  const size_t again = find_word(rest, name);
  const bool repeats = again != npos && again > 0 && contains(".:", rest[again - 1]) && !contains(rest, '{');
  const bool is_fallback = rest == "= None" && std::ranges::any_of(name, is_lower);
  former.is_borrowed = !former.is_variable && (repeats || is_fallback);
}

// A file that makes up for what some versions of a dependency lack.
bool is_shim(std::string_view path) {
  static const Regex name(R"((?i)(^|[/_])(backports?|polyfills?|shims?|fixes|[a-z]+_compat)([/_]|\.\w+$))");
  return name.is_in(path);
}

std::vector<std::string> heirs_of(std::string_view old_text, std::string_view new_text) {
  static const Regex import(R"((?m)^from (\w+)[\w.]* import (\([^)]*|.*))");
  const auto was_defined = [&](std::string_view item) {
    const auto name = trim(item, "( \n");
    return !name.empty() && (find_word(old_text, fmt::format("class {}", name)) != npos ||
                             contains(old_text, fmt::format("\ndef {}(", name)));
  };
  std::vector<std::string> heirs;
  for (const Match& match : import.find_all(new_text)) {
    if (!contains(old_text, match[0]) && std::ranges::any_of(split(match[2], ","), was_defined))
      heirs.emplace_back(match[1]);
  }
  return heirs;
}

FormerDefinition read(std::string_view name, const Removal& removal, const Timeline& timeline) {
  static const Regex heading(R"(^\s*(?:async )?(def|class|struct)\s+(?:[A-Z_]{4,}\s+)?(\w+))");
  const auto old_text = past_text(timeline, removal.state + 1, removal.path);
  const auto lines = split_lines(old_text ? old_text->view() : "");
  FormerDefinition former;
  if (removal.line == 0 || removal.line > lines.size()) return former;
  read_own_line(lines[removal.line - 1], name, former);
  const auto new_text = past_text(timeline, removal.state, removal.path);
  former.is_borrowed |= is_shim(removal.path);
  if (old_text && new_text) former.heirs = heirs_of(old_text->view(), new_text->view());
  size_t indent = npos;
  for (size_t at = removal.line; at-- > 0 && indent > 0;) {
    const Match owner = indent_of(lines[at]) < indent ? heading.find(lines[at]) : Match();
    if (owner || at + 1 == removal.line) indent = indent_of(lines[at]);
    if (!owner || owner[2] == name) continue;
    former.owners.emplace_back(owner[2]);
    const bool is_rebased = owner[1] != "def" && new_text && find_word(new_text->view(), trim(owner[0])) != npos &&
                            !contains(new_text->view(), lines[at]);
    if (is_rebased) former.rebased_class = owner[2];
  }
  return former;
}

}  // namespace

const FormerDefinition& former_definition(std::string_view name, const Removal& removal, const Codebase& code) {
  return code.view<FormerDefinitions>().known.get(fmt::format("{} {} {}", name, removal.state, removal.path),
                                                  [&] { return read(name, removal, *code.source().timeline); });
}

}  // namespace checkdocs
