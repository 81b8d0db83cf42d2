// What docstrings and Doxygen comments share: a list of parameters, beside the code that should have them.
#pragma once

#include <string_view>
#include <vector>

#include "code/docstrings.h"
#include "rules/api/signatures/claims.h"

namespace checkdocs::rules {

using Documented = std::vector<DocumentedParameter>;

struct FileJudge {
  const Context& context;
  const File& file;
  Ledger& ledger;

  const Resolver& resolver() const { return context.code.view<Resolver>(); }
  Place place_of(std::string_view part) const { return {&file, file.text().span_of(part)}; }

  void record(std::string_view callee, const DocumentedParameter& parameter, Verdict verdict) const {
    ledger.record(place_of(parameter.name), fmt::format("{}({})", callee, parameter.name), std::move(verdict));
  }
  void record_all(std::string_view callee, const Documented& documented, const Verdict& verdict) const {
    ledger.record(place_of(documented.front().name), callee, verdict);
  }
  void record_fault(std::string_view callee, const DocumentedParameter& parameter, const Documented& documented,
                    const Signature& signature) const {
    if (contains(lower(parameter.description.substr(0, 16)), "deprecated"))
      return record(callee, parameter, unknown("the entry says that it is on its way out"));
    // As in `lora_*` and `lower/upper_bound`.
    const auto rest = file.text().view().substr(place_of(parameter.name).span.end);
    if (parameter.name.ends_with('_') ? rest.starts_with('*') || rest.starts_with('{') || rest.starts_with('<')
                                      : rest.starts_with('/'))
      return record(callee, parameter, unknown("it stands for several"));
    // No caller writes the name of what is passed only by position, so the docs may give it a better one.
    const auto at = static_cast<size_t>(&parameter - documented.data());
    if (file.language() == Language::python && at < signature.parameters.size() &&
        signature.parameters[at].kind == Parameter::Kind::positional_only && !signature.parameters[at].name.empty() &&
        std::ranges::find(documented, signature.parameters[at].name, &DocumentedParameter::name) == documented.end()) {
      return record(callee, parameter, unknown("it stands for a parameter that is passed by position"));
    }
    std::vector<std::string_view> others;
    others.reserve(documented.size());
    for (const DocumentedParameter& other : documented) others.push_back(other.name);
    const Fault fault = no_such_parameter(parameter.name, {}, signature, others);
    record(callee, parameter, verdict_of(fault, callee, signature).with_severity(Severity::warning));
  }
};

// A remark in the list, such as "Note: ...", has the shape of a parameter.
bool is_remark(std::string_view name);

// Whether two names share a word, or differ in a letter or two.
bool is_alike(std::string_view written, std::string_view real);

// Whether an entry was surely written for a parameter that has none: it has a slip of its name, or a like name and the
// same neighbours, or its place in a list that otherwise agrees. That holds whatever else a decorator, a base or
// `**kwargs` may accept.
bool is_misnamed(const DocumentedParameter& entry, const Documented& documented, std::vector<Parameter> real);

// An entry that repeats a name in the place of a parameter that has none. `callee` is a view into the file.
void judge_repeats(std::string_view callee, const Documented& documented, const std::vector<Parameter>& real,
                   const FileJudge& judge);

// Whether it may take parameters that it does not name.
bool is_open(const Signature& signature);

void judge_doxygen_comments(const FileJudge& judge);

}  // namespace checkdocs::rules
