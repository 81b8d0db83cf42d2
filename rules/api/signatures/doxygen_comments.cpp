// The parameters and template parameters that Doxygen comments list.
#include <algorithm>

#include "base/regex.h"
#include "code/definitions.h"
#include "code/documented_code.h"
#include "rules/api/signatures/other_entries.h"
#include "rules/api/signatures/parameter_lists.h"

namespace checkdocs::rules {
namespace {

// One comment may serve the overloads that follow it with none of their own.
bool next_overload_has(std::string_view parameter, std::string_view function, std::string_view rest) {
  constexpr size_t reach = 1024;
  const Regex overload(fmt::format(R"(\b{}\([^;{{]*\w[ *&>.]+{}\s*[,)=])", Regex::escape(function), parameter));
  return overload.is_in(before(before(before(rest.substr(0, reach), "/**"), "///"), "/*!"));
}

// So may one that speaks of them, or that they copy.
bool serves_overloads(const DocumentedCode& code, std::string_view function, std::string_view text) {
  return contains(lower(code.comment), "overload") ||
         Regex(R"([@\\]copy(doc|details) +[\w:]*\b)" + Regex::escape(function) + R"(\b)").is_in(text);
}

// So may one that speaks of several functions, right above a run of them.
bool serves_a_group(const DocumentedCode& code, std::string_view rest) {
  static const Regex several(R"((?i)\b(functions|methods|[gs]etters|accessors)\b)");
  static const Regex next_declaration(R"(^;[ \t]*\n[ \t]*\w[^\n;/]*\()");
  return several.is_in(before(code.comment, "param")) && next_declaration.is_in(rest);
}

// An entry may be for a parameter with no name, or for a part of a pack that has no entry of its own.
bool may_take_more(const Signature& signature, const Documented& documented) {
  return std::ranges::any_of(signature.parameters, [&](const Parameter& one) {
    return one.name.empty() ||
           (one.is_variadic() && std::ranges::count(documented, one.name, &DocumentedParameter::name) == 0);
  });
}

// An entry that names none of the parameters.
void judge_stray(const DocumentedParameter& entry, const DocumentedCode& code, const Signature& signature,
                 const FileJudge& judge) {
  const std::string& name = signature.definition->name;
  const auto text = judge.file.text().view();
  const auto rest = text.substr(judge.place_of(code.declaration).span.end);
  if (serves_a_group(code, rest)) return;
  if (is_misnamed(entry, code.parameters, signature.parameters))
    return judge.record_fault(name, entry, code.parameters, signature);
  if (may_take_more(signature, code.parameters) || serves_overloads(code, name, text) ||
      next_overload_has(entry.name, name, rest))
    return;
  constexpr size_t longest_body = 8192;
  const auto body = rest.starts_with('{') ? before(before(rest.substr(0, longest_body), "\n}"), "/**") : "";
  const bool is_doubtful = is_part_of_an_argument(entry, code.parameters, signature.parameters, body, "");
  const auto written = is_doubtful ? judge.history_of(name, entry) : std::nullopt;
  if (!is_doubtful || written) judge.record_fault(name, entry, code.parameters, signature, written);
}

// Only the one declaration is parsed, as a member, so that a constructor's parses too.
void judge_declaration(const DocumentedCode& code, const FileJudge& judge) {
  constexpr std::string_view head = "struct Holder {\n";
  const bool is_macro = code.declaration.starts_with('#');
  static const Regex initialisers(R"(\)\s*(noexcept\s*)?:\s)");
  const bool initialises = initialisers.is_in(code.declaration);
  const std::string source = fmt::format("{}{}{}\n}};", head, code.declaration,
                                         is_macro      ? ""
                                         : initialises ? "{}"
                                                       : ";");
  const Tree tree(Language::cpp, source);
  const Definitions snippet = read_definitions(tree);
  const Definition* function = &snippet.top;
  while (!function->members.empty()) function = &function->members.back();
  const size_t start = judge.place_of(code.declaration).span.begin;
  const Signature signature{
      function->parameters,
      {&judge.file, {start + function->name_span.begin - head.size(), start + function->name_span.end - head.size()}},
      function};
  if (!function->has_parameters || tree.root().has_error()) {
    return judge.record_all(code.parameters.front().name, code.parameters,
                            unknown("we cannot be sure of its parameters"));
  }
  if (const size_t at = find_word(code.declaration, function->name); at != npos && !is_open(signature))
    judge_repeats(code.declaration.substr(at, function->name.size()), code.parameters, signature.parameters, judge);
  for (const DocumentedParameter& entry : code.parameters) {
    if (find_word(code.declaration, entry.name) == npos && !is_remark(entry))
      judge_stray(entry, code, signature, judge);
  }
}

// The list of a template's parameters, if the declaration starts with one and names them all.
std::optional<std::vector<Parameter>> template_parameters(std::string_view declaration) {
  static const Regex named(R"((?s)\s*[^=]*[\w>.*&][\s.*&]+(\w+)\s*(?:=.*)?)");
  static const Regex comment(R"((?s)//[^\n]*|/\*.*?\*/)");
  if (!declaration.starts_with("template") || find_word(declaration, "auto", declaration.find('(')) != npos)
    return std::nullopt;
  const std::string list = comment.replace_all(after(declaration, "<"), " ");
  std::vector<Parameter> parameters;
  int depth = 0;
  for (size_t at = 0, begin = 0; at < list.size(); ++at) {
    depth += static_cast<int>(contains("<(", list[at])) - static_cast<int>(contains(">)", list[at]));
    if (depth >= 0 && (depth > 0 || list[at] != ',')) continue;
    const auto name = named.match(std::string_view(list).substr(begin, at - begin))[1];
    if (name.empty()) break;
    parameters.push_back({.name = std::string(name)});
    if (depth < 0) return parameters;
    begin = at + 1;
  }
  return std::nullopt;
}

// A specialisation often repeats the comment of its primary template, so it is not matched.
std::string_view template_name(std::string_view declaration) {
  static const Regex name(
      R"(>\s*(?:struct|class|using|concept)\s+(?:[A-Z_]{5,}\s+)?(\w+)\s*(?:final\b|[:=]|$)|(operator\(\)|\w+)\s*\()");
  static const Regex specialisation(R"([\s>](struct|class)\s+\w+\s*<[^=]*$)");
  if (specialisation.is_in(declaration)) return {};
  for (const Match& match : name.find_all(declaration)) {
    const auto found = match[match[1].empty() ? 2 : 1];
    if (!found.starts_with("__") && found != upper(found) &&
        !is_one_of(found, {"auto", "deprecated", "decltype", "sizeof", "noexcept", "requires"}))
      return found;
  }
  return {};
}

// A comment may also tell of the enclosing class's parameters, so an entry is wrong only if it takes another's place.
void judge_template(const DocumentedCode& code, const FileJudge& judge) {
  const Documented documented = doxygen_template_parameters(code.comment);
  for (const DocumentedParameter& entry : documented) {
    if (find_word(code.declaration, entry.name) != npos) continue;
    const auto real = template_parameters(code.declaration);
    const auto name = real ? template_name(code.declaration) : "";
    if (name.empty()) return;
    const auto at = static_cast<size_t>(&entry - documented.data());
    const bool takes_a_place =
        documented.size() == real->size() &&
        std::ranges::find(documented, (*real)[at].name, &DocumentedParameter::name) == documented.end();
    // With no name, the first word of the description stands there.
    const bool is_prose = is_remark(entry.name)
                              ? find_word(judge.file.text().view(), fmt::format("typename {}", entry.name)) == npos
                              : is_one_of(entry.name, {"the", "a", "an", "A", "An", "type"});
    // A class's comment may tell of its member template.
    const auto body = before(judge.file.text().view().substr(judge.place_of(code.declaration).span.end), "\n};");
    const bool is_a_members = !contains(code.declaration, '(') &&
                              Regex(fmt::format(R"(\b(typename|class) {}\s*[,>=])", entry.name)).is_in(body);
    if ((is_prose || !takes_a_place || is_a_members) && !is_misnamed(entry, documented, *real)) continue;
    std::vector<std::string_view> names;
    for (const Parameter& parameter : *real) names.emplace_back(parameter.name);
    judge.record(name, entry,
                 drifted("`{}({})` is wrong: there is no template parameter `{}`", name, entry.name, entry.name)
                     .because(fmt::format("the code has `{}<{}>`", name, join(names, ", ")), judge.place_of(name))
                     .fixed_by("Name the template parameter that is meant")
                     .with_severity(Severity::warning));
  }
}

}  // namespace

void judge_doxygen_comments(const FileJudge& judge) {
  for (const DocumentedCode& code : find_doxygen_comments(judge.file.text().view())) {
    if (contains(code.comment, "tparam")) judge_template(code, judge);
    if (code.parameters.empty()) continue;
    const auto is_declared = [&](const DocumentedParameter& one) {
      return find_word(code.declaration, one.name) != npos &&
             std::ranges::count(code.parameters, one.name, &DocumentedParameter::name) == 1;
    };
    if (std::all_of(code.parameters.begin(), code.parameters.end(), is_declared)) {
      judge.record_all(code.parameters.front().name, code.parameters, verified(judge.place_of(code.declaration)));
    } else {
      judge_declaration(code, judge);
    }
  }
}

}  // namespace checkdocs::rules
