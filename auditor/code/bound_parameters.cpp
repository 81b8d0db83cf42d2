#include "base/regex.h"
#include "base/strings.h"
#include "code/bindings.h"
#include "code/declarators.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

using Kind = Parameter::Kind;
using Parameters = std::vector<Parameter>;

std::string callee_of(Node node) {
  return node.is("call_expression") ? std::string(last_name(without_template_arguments(node.field("function").text())))
                                    : std::string();
}

std::string python_spelling(std::string_view value) {
  if (value == "true") return "True";
  if (value == "false") return "False";
  return is_one_of(last_name(value), {"none()", "nullptr", "nullopt"}) ? "None" : std::string(value);
}

// `arg("x")`, `"x"_a` and `arg_v("x", 1)`, with any modifiers and default.
std::optional<Parameter> annotated_parameter(Node node) {
  static const Regex pattern(R"re(^(?:(?:\w+::)*arg(_v)?\(\s*(?:"(\w*)")?|"(\w*)"_a\b))re");
  const auto text = node.text();
  const Match match = pattern.find(text);
  if (!match) return std::nullopt;
  const auto name = match[2].empty() ? match[3] : match[2];
  Parameter parameter{
      .kind = name.empty() ? Kind::positional_only : Kind::ordinary, .name = std::string(name), .span = node.span()};
  if (!name.empty()) {
    const size_t begin = node.span().begin + static_cast<size_t>(name.data() - text.data());
    parameter.span = {begin, begin + name.size()};
  }
  if (node.is("assignment_expression")) parameter.default_value = python_spelling(node.field("right").text());
  parameter.is_optional = node.is("assignment_expression") || !match[1].empty();
  return parameter;
}

Parameters annotated_parameters(Node call) {
  Parameters parameters;
  bool keyword_only = false;
  for (const Node argument : call.field("arguments").children()) {
    if (auto parameter = annotated_parameter(argument)) {
      if (keyword_only) parameter->kind = Kind::keyword_only;
      parameters.push_back(std::move(*parameter));
    }
    const std::string callee = callee_of(argument);
    keyword_only |= callee == "kw_only";
    if (callee != "pos_only") continue;
    for (auto& parameter : parameters) parameter.kind = Kind::positional_only;
  }
  return parameters;
}

Parameters lambda_parameters(Node lambda, bool has_self) {
  Parameters parameters = read_parameters(lambda.field("declarator").field("parameters"));
  if (has_self && !parameters.empty()) parameters.erase(parameters.begin());
  for (auto& parameter : parameters) {
    const std::string type(last_name(class_of_type(parameter.type)));
    if (type == "args" || type == "kwargs") {
      parameter.kind = type == "args" ? Kind::star : Kind::double_star;
    } else {
      parameter.name.clear();  // Python does not see it
    }
  }
  return parameters;
}

// Those of the lambda or the `init<...>` that is bound.
std::optional<Parameters> callable_parameters(Node call, bool has_self) {
  const Node first = positional_argument(call, 0);
  if (const Node lambda = positional_argument(call, 1); lambda.is("lambda_expression")) {
    return lambda_parameters(lambda, has_self);
  }
  if (!callee_of(first).starts_with("init") && callee_of(first) != "new_") return std::nullopt;
  if (const Node factory = positional_argument(first, 0)) {
    return factory.is("lambda_expression") ? std::optional(lambda_parameters(factory, false)) : std::nullopt;
  }
  Parameters parameters;
  for (const Node node : first.descendants()) {
    if (!node.is("template_argument_list")) continue;
    for (const Node type : node.children()) {
      parameters.push_back({.kind = Kind::positional_only, .type = std::string(type.text()), .span = type.span()});
    }
    break;
  }
  return parameters;
}

// nanobind's `sig("def f(x: int = 1) -> int")`.
std::optional<Parameters> declared_parameters(Node call, bool has_self) {
  for (const Node argument : call.field("arguments").children()) {
    const auto text = callee_of(argument) == "sig" ? string_value(positional_argument(argument, 0)) : std::nullopt;
    const size_t open = text ? text->find('(') : npos;
    if (!text || open == npos) continue;
    const std::string plain = replace_all(*text, "\\\"", "\"");
    const size_t close = closing_bracket(plain, open);
    auto parameters = close == npos ? std::nullopt : parse_python_parameters(plain.substr(open + 1, close - open - 1));
    if (!parameters) continue;
    if (has_self && !parameters->empty() && parameters->front().name == "self") parameters->erase(parameters->begin());
    for (auto& parameter : *parameters) parameter.span = argument.span();
    return parameters;
  }
  return std::nullopt;
}

// pybind11 annotates every parameter but the variadic ones; nanobind annotates those too.
Parameters merge(Parameters callable, const Parameters& annotated) {
  const bool annotates_all = annotated.size() == callable.size();
  auto next = annotated.begin();
  bool after_star = false;
  for (auto& parameter : callable) {
    after_star |= parameter.kind == Kind::star;
    if (next == annotated.end() || (parameter.is_variadic() && !annotates_all)) continue;
    Parameter named = *next++;
    if (parameter.is_variadic()) continue;
    named.type = parameter.type;
    if (after_star) named.kind = Kind::keyword_only;
    parameter = std::move(named);
  }
  callable.insert(callable.end(), next, annotated.end());
  return callable;
}

// The declared signature is only what `help()` shows, so it adds detail and never overrules.
void add_detail(Parameters& parameters, const Parameters& declared) {
  for (size_t index = 0; index < parameters.size(); ++index) {
    Parameter& parameter = parameters[index];
    if (parameter.name.empty() && index < declared.size()) parameter.name = declared[index].name;
    const Parameter* shown = find_parameter(declared, parameter.name);
    if (!shown) continue;
    parameter.type = shown->type;
    if (parameter.is_optional) parameter.default_value = shown->default_value;
  }
}

}  // namespace

std::optional<Parameters> bound_parameters(Node call, bool has_self) {
  if (call.field("arguments").has_error()) return std::nullopt;
  const Parameters annotated = annotated_parameters(call);
  auto callable = callable_parameters(call, has_self);
  auto declared = declared_parameters(call, has_self);
  if (!callable && annotated.empty()) return declared;
  Parameters parameters = callable ? merge(std::move(*callable), annotated) : annotated;
  if (declared) add_detail(parameters, *declared);
  return parameters;
}

}  // namespace checkdocs
