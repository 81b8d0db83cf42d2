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
  return word.is_all_of(name) || is_one_of(lower(name), {"note", "todo", "none", "default", "warning", "example",
                                                         "returns", "return", "self", "cls", "http", "https", "ctx"});
}

bool is_misnamed(const DocumentedParameter& entry, const Documented& documented, std::vector<Parameter> real) {
  const auto is_unnamed = [&](std::string_view name) {
    const Parameter* parameter = find_parameter(real, name);
    return parameter ? parameter->is_variadic() : is_one_of(name, {"args", "kwargs"});
  };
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
  for (size_t index = 0; at < written.size() && index < real.size(); ++index) {
    const std::string& name = real[index].name;
    if (holds(written, name)) continue;
    const bool has_same_neighbours = agree(at - 1, index - 1) && agree(at + 1, index + 1);
    if (is_slip_of(entry.name, name) || (has_same_neighbours && is_alike(entry.name, name))) return true;
  }
  return false;
}

bool is_open(const Signature& signature) {
  return std::any_of(signature.parameters.begin(), signature.parameters.end(),
                     [](const Parameter& one) { return one.is_variadic() || one.name.empty(); });
}

}  // namespace checkdocs::rules
