#include "graph/resolver/signatures.h"

#include "code/decorators.h"
#include "code/literals.h"
#include "graph/resolver/cpp_names.h"
#include "graph/resolver/python_names.h"

namespace checkdocs {
namespace {

using Signatures = std::vector<Signature>;

Signature declared_signature(const Symbol& symbol) {
  return {.parameters = symbol.definition->parameters, .place = symbol.place, .definition = symbol.definition};
}

bool keeps_signature(const Symbol& decorated, const std::string& decorator, PythonNames& names) {
  const Resolution meaning = names.as_seen_by(decorated, decorator);
  const auto is_ours = [](const Symbol& one) {
    return one.definition && one.definition->kind != Definition::Kind::import;
  };
  if (std::none_of(meaning.symbols.begin(), meaning.symbols.end(), is_ours)) {
    return is_transparent_decorator(last_name(decorator));
  }
  return std::all_of(meaning.symbols.begin(), meaning.symbols.end(), [](const Symbol& one) {
    return one.kind == Symbol::Kind::function &&
           (one.definition->has_decorator("overload") || passes_calls_through(one.definition->node));
  });
}

bool decorators_keep_signature(const Symbol& symbol, PythonNames& names) {
  const auto& decorators = symbol.definition->decorators;
  return std::all_of(decorators.begin(), decorators.end(),
                     [&](const std::string& decorator) { return keeps_signature(symbol, decorator, names); });
}

// A binding that names no parameters takes those of its C++ function, by position.
Signatures unannotated_binding(const Symbol& function, const Codebase& code) {
  CppNames names(code);
  const std::string& target = function.definition->target;
  const Resolution bound = target.empty() ? Resolution() : names.resolve(target, "");
  // A lone name is no method's, and of several namesakes we do not know the one in scope.
  const auto is_doubtful = [&](const Symbol& one) {
    return one.name != bound.symbols.front().name || (one.parent && !contains(target, "::"));
  };
  if (std::ranges::any_of(bound.symbols, is_doubtful)) return {};
  const auto overloads = bound.found() ? names.overloads_of(bound.symbols.front()) : std::vector<Symbol>();
  Signatures signatures;
  for (const Symbol& overload : overloads) {
    if (overload.kind != Symbol::Kind::function || !overload.definition->has_parameters) return {};
    Signature signature{overload.definition->parameters, function.place, function.definition};
    signature.had_self = function.parent && !function.definition->has_decorator("staticmethod");
    if (signature.had_self && !overloads.front().parent && !bound.symbols.front().parent) return {};
    for (Parameter& parameter : signature.parameters) {
      if (contains(parameter.type, "args")) return {};
      parameter = {.kind = Parameter::Kind::positional_only, .type = parameter.type, .span = function.place.span};
    }
    signatures.push_back(std::move(signature));
  }
  return signatures;
}

Signatures function_signatures(const Symbol& function, PythonNames& names, const Codebase& code) {
  if (function.kind != Symbol::Kind::function) return {};
  const Definition& definition = *function.definition;
  if (!definition.has_parameters) return definition.is_bound ? unannotated_binding(function, code) : Signatures();
  if (!definition.is_bound && !decorators_keep_signature(function, names)) return {};
  Signature signature = declared_signature(function);
  // `__new__` is given its class whether or not it is marked as static.
  const bool is_static = definition.has_decorator("staticmethod") && definition.name != "__new__";
  const bool is_method = function.parent && !definition.is_instance && !is_static;
  signature.had_self = is_method && !definition.has_decorator("classmethod");
  auto& parameters = signature.parameters;
  if (is_method && !definition.is_bound && !parameters.empty() && parameters.front().takes_position()) {
    parameters.erase(parameters.begin());
  }
  return {std::move(signature)};
}

void add_field(const Definition& field, bool keyword_only, std::vector<Parameter>& parameters) {
  const bool is_described = last_name(field.value.field("function").text()) == "field";
  const auto option = [&](std::string_view name) {
    return is_described ? keyword_argument(field.value, name) : Node();
  };
  if (option("kw_only")) keyword_only = option("kw_only").text() == "True";
  const Node value = is_described ? option("default") : field.value;
  Parameter parameter{keyword_only ? Parameter::Kind::keyword_only : Parameter::Kind::ordinary,
                      field.name,
                      field.type,
                      std::string(value.text()),
                      value || option("default_factory"),
                      field.name_span};
  auto earlier = std::find_if(parameters.begin(), parameters.end(), [&](auto& one) { return one.name == field.name; });
  if (earlier == parameters.end()) earlier = parameters.emplace(parameters.end());
  parameter.is_optional |= earlier->is_optional;
  *earlier = std::move(parameter);
  if (option("init").text() == "False") parameters.erase(earlier);
}

std::string_view decorator_text(const Definition& type) {
  const Node decorated = type.node.parent();
  return type.decorators.empty() ? "" : decorated.text().substr(0, type.node.span().begin - decorated.span().begin);
}

// Of a dataclass or a named tuple, the first of `entries`.
Signatures generated_constructor(std::span<const Lineage::Entry> entries) {
  const Symbol& type = entries.front().type;
  Signature signature{.place = type.place, .definition = type.definition};
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (!entry->external.empty()) {
      if (!is_plain_base(entry->external) && entry->external != "NamedTuple") return {};
      continue;
    }
    const Definition& holder = *entry->type.definition;
    if (&holder != type.definition && !holder.has_decorator("dataclass")) continue;
    bool keyword_only = contains(decorator_text(holder), "kw_only=True");
    for (const Definition& field : holder.members) {
      if (field.is_instance || field.type.empty() || field.node.is("function_definition")) continue;
      keyword_only |= last_name(field.type) == "KW_ONLY";
      if (last_name(field.type) == "KW_ONLY" || contains(field.type, "ClassVar")) continue;
      add_field(field, keyword_only, signature.parameters);
    }
  }
  std::stable_partition(signature.parameters.begin(), signature.parameters.end(),
                        [](const Parameter& parameter) { return parameter.takes_position(); });
  return {std::move(signature)};
}

bool may_change_constructor(const Lineage::Entry& entry, PythonNames& names) {
  const Definition* type = entry.type.definition;
  if (!type || type->is_bound) return false;
  return (!type->metaclass.empty() && last_name(type->metaclass) != "ABCMeta") || type->node.has_error() ||
         !decorators_keep_signature(entry.type, names);
}

Signatures constructor_signatures(const Symbol& type, PythonNames& names, const Codebase& code) {
  const auto entries = names.lineage_of(type).entries;
  if (std::any_of(entries.begin(), entries.end(), [&](auto& entry) { return may_change_constructor(entry, names); })) {
    return {};
  }
  const auto is_enum = [](const Lineage::Entry& entry) { return entry.external.ends_with("Enum"); };
  if (std::any_of(entries.begin(), entries.end(), is_enum)) return {};
  for (size_t at = 0; at < entries.size(); ++at) {
    const auto& [base, external] = entries[at];
    if (!external.empty() && !is_plain_base(external)) return {};
    if (!external.empty()) continue;
    auto constructors = names.own_members(base, "__init__");
    for (Symbol& creator : names.own_members(base, "__new__")) constructors.push_back(std::move(creator));
    Signatures signatures;
    for (const Symbol& constructor : constructors) {
      const Signatures more = function_signatures(constructor, names, code);
      if (more.empty()) return {};
      signatures.insert(signatures.end(), more.begin(), more.end());
    }
    // Overloads with no implementation only annotate an inherited constructor.
    const auto is_overload = [](const Signature& one) { return one.definition->has_decorator("overload"); };
    if (!signatures.empty() && std::all_of(signatures.begin(), signatures.end(), is_overload)) return {};
    for (Signature& signature : signatures) signature.had_self = false;
    if (!signatures.empty() || base.definition->is_bound) return signatures;
    const bool is_tuple = at + 1 < entries.size() && entries[at + 1].external == "NamedTuple";
    const bool is_dataclass =
        base.definition->has_decorator("dataclass") && !contains(decorator_text(*base.definition), "init=False");
    if (is_tuple || is_dataclass) return generated_constructor(std::span(entries).subspan(at));
  }
  if (!type.definition->node) return {};  // Cython, where C may supply one
  return {{.place = type.place, .definition = type.definition}};
}

}  // namespace

Signatures python_signatures(const Symbol& callable, const Codebase& code) {
  PythonNames names(code);
  return callable.kind == Symbol::Kind::type ? constructor_signatures(callable, names, code)
                                             : function_signatures(callable, names, code);
}

Signatures cpp_signatures(const Symbol& callable, const Codebase& code) {
  CppNames names(code);
  std::vector<Symbol> functions;
  if (callable.kind == Symbol::Kind::macro) functions = {callable};
  if (callable.kind == Symbol::Kind::function) functions = names.overloads_of(callable);
  for (const Symbol& type : names.classes_of(callable)) {
    // Without a constructor of its own it may be an aggregate, or inherit them.
    const Resolution constructors = names.member(type, type.definition->name);
    if (!constructors.found() || !type.definition->why_open.empty() || !type.definition->bases.empty()) return {};
    functions.insert(functions.end(), constructors.symbols.begin(), constructors.symbols.end());
  }
  Signatures signatures;
  for (const Symbol& function : functions) {
    if (!function.definition || !function.definition->has_parameters) return {};
    signatures.push_back(declared_signature(function));
  }
  return signatures;
}

}  // namespace checkdocs
