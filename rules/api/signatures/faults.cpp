#include "rules/api/signatures/faults.h"

#include "base/spelling.h"
#include "code/definitions.h"
#include "code/literals.h"

namespace checkdocs::rules {

Fault no_such_parameter(std::string_view name, Span range, const Signature& signature,
                        const std::vector<std::string_view>& others) {
  Fault fault{std::string(name), range, fmt::format("there is no parameter `{}`", name),
              fmt::format("Remove `{}`", name)};
  std::vector<std::string_view> unwritten;
  for (const Parameter& parameter : signature.parameters) {
    if (!parameter.name.empty() && !holds(others, parameter.name)) unwritten.emplace_back(parameter.name);
  }
  const auto slip = std::find_if(unwritten.begin(), unwritten.end(), [&](auto real) { return is_slip_of(name, real); });
  if (slip != unwritten.end()) {
    fault.replacement = *slip;
    fault.fix = fmt::format("Write `{}`", *slip);
  } else if (unwritten.size() == 1) {
    fault.fix = fmt::format("Write `{}` if that is meant, or else remove `{}`", unwritten.front(), name);
  } else if (!unwritten.empty()) {
    fault.fix = fmt::format("Name the parameter that is meant, or else remove `{}`", name);
  }
  return fault;
}

bool shares_a_name(const std::vector<Parameter>& written, const std::vector<Signature>& signatures) {
  return std::any_of(written.begin(), written.end(), [&](const Parameter& parameter) {
    return std::any_of(signatures.begin(), signatures.end(), [&](const Signature& signature) {
      return find_parameter(signature.parameters, parameter.name);
    });
  });
}

bool names_all(const std::vector<Parameter>& written) { return !written.empty() && !find_parameter(written, ""); }

void shift_spans(std::vector<Parameter>& parameters, size_t from, size_t to) {
  for (Parameter& parameter : parameters) {
    parameter.span = {parameter.span.begin - from + to, parameter.span.end - from + to};
  }
}

bool accepts_keyword(const std::vector<Signature>& signatures, std::string_view keyword) {
  return std::any_of(signatures.begin(), signatures.end(), [&](const Signature& signature) {
    return find_parameter(signature.parameters, keyword) ||
           has_kind(signature.parameters, Parameter::Kind::double_star);
  });
}

std::string subject_of(const Fault& fault, std::string_view callee) {
  return fmt::format("{}({})", callee, fault.parameter);
}

Verdict verdict_of(const Fault& fault, std::string_view callee, const Signature& signature) {
  const bool is_cpp = signature.place.file->language() == Language::cpp && !signature.definition->is_bound;
  const std::string real = spell_parameters(signature.parameters, is_cpp ? Language::cpp : Language::python);
  Verdict verdict = drifted("`{}` is wrong: {}", subject_of(fault, callee), fault.problem)
                        .because(fmt::format("the code has `{}({})`", last_name(callee), real), signature.place)
                        .fixed_by(fault.fix);
  if (!fault.replacement.empty()) verdict.replace_with(fault.replacement);
  if (fault.is_mild) verdict.severity = Severity::warning;
  return verdict;
}

}  // namespace checkdocs::rules
