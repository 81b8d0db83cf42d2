#include "rules/api/signatures/parameter_lists.h"

#include <algorithm>

#include "base/regex.h"
#include "base/spelling.h"
#include "code/documented_code.h"
#include "graph/history/past_parameters.h"

namespace checkdocs::rules {
namespace {

// Why an entry that names no parameter is no fault; empty if it is one.
std::string_view excuse_for(const DocumentedParameter& entry, const Documented& documented, const Signature& signature,
                            const File& file) {
  if (contains(lower(entry.description.substr(0, 16)), "deprecated") || contains(lower(entry.type), "deprecated") ||
      contains(entry.description, ".. deprecated::"))
    return "the entry says that it is on its way out";
  // As in `lora_*` and `lower/upper_bound`.
  const auto rest = file.text().view().substr(file.text().span_of(entry.name).end);
  if (entry.name.ends_with('_') ? rest.starts_with('*') || rest.starts_with('{') || rest.starts_with('<')
                                : rest.starts_with('/'))
    return "it stands for several";
  // No caller writes the name of what is passed only by position, so the docs may give it a better one.
  const auto at = static_cast<size_t>(&entry - documented.data());
  if (file.language() != Language::python || at >= signature.parameters.size()) return {};
  const Parameter& real = signature.parameters[at];
  const bool is_by_position = real.kind == Parameter::Kind::positional_only && !real.name.empty() &&
                              std::ranges::count(documented, real.name, &DocumentedParameter::name) == 0;
  return is_by_position ? "it stands for a parameter that is passed by position" : "";
}

}  // namespace

std::string FileJudge::title_of(std::string_view callee, const DocumentedParameter& parameter) const {
  const auto type = callee == "__init__" && file.language() == Language::python
                        ? class_of_method_at(file.text().view(), place_of(parameter.name).span.begin)
                        : "";
  return type.empty() ? std::string(callee) : fmt::format("{}.{}", type, callee);
}

void FileJudge::record(std::string_view callee, const DocumentedParameter& parameter, Verdict verdict) const {
  ledger.record(place_of(parameter.name), fmt::format("{}({})", title_of(callee, parameter), parameter.name),
                std::move(verdict));
}

void FileJudge::record_fault(std::string_view callee, const DocumentedParameter& parameter,
                             const Documented& documented, const Signature& signature,
                             const std::optional<Commit>& written) const {
  if (const auto excuse = excuse_for(parameter, documented, signature, file); !excuse.empty())
    return record(callee, parameter, unknown(std::string(excuse)));
  std::vector<std::string_view> others;
  others.reserve(documented.size());
  for (const DocumentedParameter& other : documented) others.push_back(other.name);
  Verdict verdict =
      verdict_of(no_such_parameter(parameter.name, {}, signature, others), title_of(callee, parameter), signature);
  if (written) verdict.because(fmt::format("it was still a parameter on {}", written->date));
  record(callee, parameter, std::move(verdict).with_severity(Severity::warning));
}

std::optional<Commit> FileJudge::history_of(std::string_view callee, const DocumentedParameter& parameter) const {
  return written_for_a_parameter(parameter.name, callee, file, context.code);
}

bool is_alike(std::string_view written, std::string_view real) {
  return shared_parts(written, real) > 0 ||
         (std::min(written.size(), real.size()) > 3 && edit_distance(written, real, 2) <= 2);
}

bool is_remark(std::string_view name) {
  static const Regex word("[A-Z][a-z]{2,}|[Oo]r|OR|and|either");
  return word.is_all_of(name) ||
         is_one_of(lower(name), {"_", "note", "todo", "none", "default", "warning", "example", "returns", "return",
                                 "self", "cls", "http", "https", "ctx", "eg", "ie"});
}

bool is_remark(const DocumentedParameter& entry) {
  // Where an entry lacks its name, the first word of its description stands there.
  if (entry.is_field && is_one_of(entry.name, {"the", "an"})) return true;
  return is_remark(entry.name) && !(entry.is_field && is_one_of(entry.name, {"default", "note", "example", "warning"}));
}

bool is_misnamed(const DocumentedParameter& entry, const Documented& documented, std::vector<Parameter> real) {
  const auto is_unnamed = [&](std::string_view name) {
    const Parameter* parameter = find_parameter(real, name);
    return parameter ? parameter->is_variadic() : is_one_of(name, {"args", "kwargs"});
  };
  const bool is_closed = std::ranges::none_of(real, &Parameter::is_variadic);
  std::vector<std::string_view> written;
  for (const DocumentedParameter& one : documented) {
    if (!is_unnamed(one.name)) written.push_back(one.name);
  }
  std::erase_if(real, [](const Parameter& one) { return one.is_variadic() || is_one_of(one.name, {"self", "cls"}); });
  const auto at = static_cast<size_t>(std::ranges::find(written, entry.name) - written.begin());
  // A neighbour may have been renamed in the same way.
  const auto agree = [&](size_t ours, size_t theirs) {
    if (ours >= written.size() || theirs >= real.size()) return ours >= written.size() && theirs >= real.size();
    return written[ours] == real[theirs].name ||
           (!find_parameter(real, written[ours]) && is_alike(written[ours], real[theirs].name));
  };
  const auto strays = std::ranges::count_if(written, [&](auto name) { return !find_parameter(real, name); });
  size_t agreeing = 0;
  for (size_t index = 0; index < std::min(written.size(), real.size()); ++index)
    agreeing += written[index] == real[index].name ? 1 : 0;
  for (size_t index = 0; at < written.size() && index < real.size(); ++index) {
    const std::string& name = real[index].name;
    if (name.empty() || holds(written, name)) continue;
    const bool has_same_neighbours = agree(at - 1, index - 1) && agree(at + 1, index + 1);
    const bool list_agrees =
        written.size() == real.size() ? agreeing * 2 >= real.size() || strays == 1 : has_same_neighbours;
    const bool takes_its_place = index == at && written.size() > 1 && list_agrees &&
                                 (!real[index].is_optional || (is_closed && written.size() == real.size()));
    if (is_slip_of(entry.name, name) || takes_its_place || (has_same_neighbours && is_alike(entry.name, name)))
      return true;
  }
  return false;
}

void judge_repeats(std::string_view callee, const Documented& documented, const std::vector<Parameter>& real,
                   const FileJudge& judge) {
  const auto count = [&](std::string_view name) {
    return std::ranges::count(documented, name, &DocumentedParameter::name);
  };
  const size_t first = !real.empty() && is_one_of(real.front().name, {"self", "cls"}) ? 1 : 0;
  for (size_t at = 0; at < documented.size() && first + at < real.size(); ++at) {
    const DocumentedParameter& entry = documented[at];
    const Parameter& displaced = real[first + at];
    if (count(entry.name) != 2 || !find_parameter(real, entry.name) || displaced.name.empty() ||
        displaced.is_variadic() || count(displaced.name) > 0)
      continue;
    const auto is_twin = [&](const DocumentedParameter& other) {
      return &other != &entry && other.name == entry.name && other.description == entry.description;
    };
    const bool is_copy = std::ranges::any_of(documented, is_twin);
    judge.record(
        callee, entry,
        drifted("`{}({})` is listed twice, and `{}` not at all", judge.title_of(callee, entry), entry.name,
                displaced.name)
            .because(fmt::format("the parameter in this place is `{}`", displaced.name), judge.place_of(callee))
            .fixed_by(fmt::format("{} `{}` here", is_copy ? "Describe" : "Name", displaced.name))
            .with_severity(Severity::warning));
  }
}

bool is_open(const Signature& signature) {
  return std::any_of(signature.parameters.begin(), signature.parameters.end(),
                     [](const Parameter& one) { return one.is_variadic() || one.name.empty(); });
}

}  // namespace checkdocs::rules
