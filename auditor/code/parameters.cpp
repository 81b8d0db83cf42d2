#include "code/parameters.h"

#include "base/regex.h"
#include "base/strings.h"
#include "code/declarators.h"

namespace checkdocs {
namespace {

using Kind = Parameter::Kind;

// Gives each Python parameter the kind that the `/` and `*` around it imply.
class PythonList {
 public:
  void add(Parameter parameter) {
    if (parameter.kind == Kind::ordinary && after_star_) parameter.kind = Kind::keyword_only;
    if (parameter.kind == Kind::star && !parameter.name.empty()) after_star_ = true;
    parameters_.push_back(std::move(parameter));
  }
  void add_star() { after_star_ = true; }
  void add_slash() {
    for (auto& parameter : parameters_) {
      if (parameter.kind == Kind::ordinary) parameter.kind = Kind::positional_only;
    }
  }
  std::vector<Parameter> take() { return std::move(parameters_); }

 private:
  std::vector<Parameter> parameters_;
  bool after_star_ = false;
};

Parameter python_parameter(Node node) {
  Parameter parameter;
  Node name = node.field("name") ? node.field("name") : node.is("typed_parameter") ? node.child(0) : node;
  if (name.kind().ends_with("splat_pattern")) {
    parameter.kind = name.is("list_splat_pattern") ? Kind::star : Kind::double_star;
    name = name.child(0);
  }
  parameter.name = name.text();
  parameter.span = name.span();
  parameter.type = node.field("type").text();
  parameter.default_value = node.field("value").text();
  parameter.is_optional = !parameter.default_value.empty();
  return parameter;
}

std::vector<Parameter> python_parameters(Node list) {
  PythonList parameters;
  for (const Node node : list.children()) {
    if (node.is("keyword_separator")) {
      parameters.add_star();
    } else if (node.is("positional_separator")) {
      parameters.add_slash();
    } else {
      parameters.add(python_parameter(node));
    }
  }
  return parameters.take();
}

Parameter cpp_parameter(Node node) {
  if (node.is("identifier"))
    return {.kind = Kind::positional_only, .name = std::string(node.text()), .span = node.span()};
  const Node name = read_declarator(node.field("declarator")).name;
  const Node value = node.field("default_value");
  Parameter parameter{.kind = node.is("variadic_parameter_declaration") ? Kind::star : Kind::positional_only};
  parameter.name = name.text();
  parameter.span = name ? name.span() : node.span();
  parameter.default_value = value.text();
  parameter.is_optional = node.is("optional_parameter_declaration");
  std::string type(trim_right(node.text().substr(0, value ? value.span().begin - node.span().begin : npos), " \t\n="));
  if (name && name.span().end - node.span().begin <= type.size()) {
    type.erase(name.span().begin - node.span().begin, name.span().size());
  }
  parameter.type = join(split_words(type), " ");
  return parameter;
}

std::vector<Parameter> cpp_parameters(Node list) {
  std::vector<Parameter> parameters;
  for (const Node node : list.children()) {
    if (node.text() != "void") parameters.push_back(cpp_parameter(node));
  }
  const bool ends_in_dots = trim_right(list.text(), ") \t\n").ends_with("...");
  if (ends_in_dots && !has_kind(parameters, Kind::star)) parameters.push_back({.kind = Kind::star, .type = "..."});
  return parameters;
}

size_t closing_quote(std::string_view text, size_t open) {
  for (size_t at = open + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[open]) return at;
  }
  return npos;
}

// Where a written parameter ends: at a comma, or at a bracket that marks what is optional.
size_t end_of_parameter(std::string_view text, size_t at) {
  bool past_name = false;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ',' || c == ']') return at;
    if (c == '[' && (!past_name || trim_left(text.substr(at + 1)).starts_with(','))) return at;
    if (c == ':' || c == '=') past_name = true;
    if (c == '=' && trim_left(text.substr(at + 1)).starts_with("lambda ")) at = text.find(':', at);
    if (c == '"' || c == '\'') at = closing_quote(text, at);
    if (c == '(' || c == '[' || c == '{') at = closing_bracket(text, at);
    if (at == npos) return npos;
  }
  return text.size();
}

std::optional<Parameter> written_parameter(std::string_view part, std::string_view text) {
  const auto offset = [&](std::string_view view) { return static_cast<size_t>(view.data() - text.data()); };
  if (is_one_of(part, {"...", "…"})) return Parameter{.kind = Kind::star, .span{offset(part), offset(part) + 3}};
  static const Regex pattern(R"((?s)((?:\\?\*){0,2})([A-Za-z_]\w*)\s*(?::\s*(.+?))??\s*(?:=\s*(.+))?)");
  const Match match = pattern.match(part);
  if (!match) return std::nullopt;
  const auto stars = std::count(match[1].begin(), match[1].end(), '*');
  return Parameter{.kind = stars == 0   ? Kind::ordinary
                           : stars == 1 ? Kind::star
                                        : Kind::double_star,
                   .name = std::string(match[2]),
                   .type = std::string(match[3]),
                   .default_value = std::string(match[4]),
                   .is_optional = !match[4].empty(),
                   .span{offset(match[2]), offset(match[2]) + match[2].size()}};
}

std::string spell_python(const Parameter& parameter) {
  if (parameter.kind == Kind::star) return parameter.name.empty() ? "..." : "*" + parameter.name;
  if (parameter.kind == Kind::double_star) return "**" + parameter.name;
  std::string spelled = parameter.name.empty() ? "_" : parameter.name;
  if (!parameter.is_optional) return spelled;
  const auto& value = parameter.default_value;
  return spelled + "=" + (value.empty() || value.size() > 24 || contains(value, '\n') ? "..." : value);
}

}  // namespace

std::vector<Parameter> read_parameters(Node list) {
  return list.is("parameters") || list.is("lambda_parameters") ? python_parameters(list) : cpp_parameters(list);
}

std::optional<std::vector<Parameter>> parse_python_parameters(std::string_view text) {
  PythonList parameters;
  constexpr size_t most_parameters = 512;
  size_t count = 0;
  int brackets = 0;
  for (size_t at = 0; at < text.size();) {
    if (is_space(text[at]) || contains(",[]", text[at]) || text.substr(at).starts_with("\\\n")) {
      brackets += static_cast<int>(text[at] == '[') - static_cast<int>(text[at] == ']');
      ++at;
      continue;
    }
    if (text[at] == '#') {
      at = std::min(text.find('\n', at), text.size());
      continue;
    }
    const size_t end = end_of_parameter(text, at);
    if (end == npos || ++count > most_parameters) return std::nullopt;
    // `List[int]` is a type, where `a[, b]` has an optional parameter.
    if (end + 1 < text.size() && text[end] == '[' && is_word_char(text[end - 1]) && is_word_char(text[end + 1]))
      return std::nullopt;
    const auto part = trim_right(text.substr(at, end - at), " \t\n\\");
    at = end;
    if (part == "*" || part == "\\*") {
      parameters.add_star();
    } else if (part == "/") {
      parameters.add_slash();
    } else if (auto parameter = written_parameter(part, text)) {
      parameter->is_optional |= brackets > 0;
      parameters.add(std::move(*parameter));
    } else {
      return std::nullopt;
    }
  }
  return parameters.take();
}

size_t closing_bracket(std::string_view text, size_t open) {
  size_t depth = 0;
  for (size_t at = open; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') at = closing_quote(text, at);
    if (at == npos) break;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && --depth == 0) return at;
  }
  return npos;
}

const Parameter* find_parameter(const std::vector<Parameter>& parameters, std::string_view name) {
  const auto found = std::find_if(parameters.begin(), parameters.end(), [&](auto& one) { return one.name == name; });
  return found == parameters.end() ? nullptr : &*found;
}

bool has_kind(const std::vector<Parameter>& parameters, Parameter::Kind kind) {
  return std::any_of(parameters.begin(), parameters.end(), [&](const Parameter& one) { return one.kind == kind; });
}

std::string spell_parameters(const std::vector<Parameter>& parameters, Language language) {
  std::vector<std::string> parts;
  bool after_star = false;
  for (const auto& parameter : parameters) {
    if (language == Language::cpp) {
      parts.emplace_back(trim(parameter.type + " " + parameter.name));
      continue;
    }
    if (parameter.kind == Kind::keyword_only && !after_star) parts.emplace_back("*");
    after_star |= parameter.kind == Kind::star || parameter.kind == Kind::keyword_only;
    parts.push_back(spell_python(parameter));
  }
  return join(parts, ", ");
}

}  // namespace checkdocs
