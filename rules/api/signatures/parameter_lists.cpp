#include "rules/api/signatures/parameter_lists.h"

#include <algorithm>

#include "base/regex.h"
#include "base/spelling.h"

namespace checkdocs::rules {

bool is_alike(std::string_view written, std::string_view real) {
  return shared_parts(written, real) > 0 ||
         (std::min(written.size(), real.size()) > 3 && edit_distance(written, real, 2) <= 2);
}

bool is_remark(std::string_view name) {
  static const Regex word("[A-Z][a-z]{2,}|[Oo]r|OR|and|either");
  return word.is_all_of(name) || is_one_of(lower(name), {"_", "note", "todo", "none", "default", "warning", "example",
                                                         "returns", "return", "self", "cls", "http", "https", "ctx"});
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
  size_t agreeing = 0;
  for (size_t index = 0; index < std::min(written.size(), real.size()); ++index)
    agreeing += written[index] == real[index].name ? 1 : 0;
  for (size_t index = 0; at < written.size() && index < real.size(); ++index) {
    const std::string& name = real[index].name;
    if (name.empty() || holds(written, name)) continue;
    const bool has_same_neighbours = agree(at - 1, index - 1) && agree(at + 1, index + 1);
    const bool list_agrees = written.size() == real.size() ? agreeing * 2 >= real.size() : has_same_neighbours;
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
        drifted("`{}({})` is listed twice, and `{}` not at all", callee, entry.name, displaced.name)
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
