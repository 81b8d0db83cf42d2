#include "graph/examples/python_values.h"

#include <utility>

#include "base/regex.h"
#include "code/definitions.h"

namespace checkdocs {
namespace {

using Kind = Symbol::Kind;

// The class that a coroutine gives when it is awaited, or that a context manager yields.
Resolution deferred_type(const Resolver& resolver, const Symbol& function, bool is_context) {
  static const Regex plain(R"(["']?([\w.]+)["']?)");
  static const Regex yielded(R"((?:\w+\.)*(?:Async)?(?:Iterator|Generator)\[["']?([\w.]+)["']?(?:, None)*\])");
  const Definition& definition = *function.definition;
  const auto name = (is_context ? yielded : plain).match(definition.type)[1];
  if (name.empty() || definition.decorators.size() > (is_context ? 1 : 0)) return {};
  return resolver.as_seen_by(function, name);
}

// By an annotation such as `list[Pot]`.
PythonValue series_from(const Resolver& resolver, const Symbol& source, Footing footing) {
  static const Regex series(
      R"(["']?(?:\w+\.)*(?:[Ll]ist|Sequence|(?:Async)?Itera(?:tor|ble))\[["']?([\w.]+)["']?\]["']?)");
  const auto name = source.definition ? series.match(source.definition->type)[1] : "";
  if (name.empty()) return {};
  PythonValue value = instance_of(resolver.as_seen_by(source, name), std::max(footing, Footing::declared));
  value.is_series = true;
  return value;
}

// The class of which a function without an annotation makes an object, or returns its own, at its one `return`.
Resolution returned_type(const Resolver& resolver, const Symbol& function) {
  const Definition& definition = *function.definition;
  const size_t plain_decorators = definition.has_decorator("classmethod") || definition.has_decorator("staticmethod");
  if (!definition.type.empty() || definition.is_bound || definition.decorators.size() > plain_decorators) return {};
  Node result;
  for (const Node node : definition.node.descendants()) {
    if (node.is("yield") || (node.is("return_statement") && result)) return {};
    if (node.is("return_statement")) result = node;
  }
  const Node value = result.child(0);
  const std::string maker = value.is("call") ? dotted_name(value.field("function")) : "";
  if (function.parent && (maker == "cls" || value.text() == "self"))
    return resolver.as_seen_by(function, function.parent->name);
  const auto is_parameter = [&](const Parameter& one) { return one.name == before(maker, "."); };
  if (maker.empty() || std::ranges::any_of(definition.parameters, is_parameter)) return {};
  Resolution type = resolver.as_seen_by(function, maker);
  return type.symbols.size() == 1 && !member_of_any(resolver, type, "__new__").found() ? type : Resolution();
}

}  // namespace

PythonValue instance_of(Resolution type, Footing footing) {
  return is_all(type, Kind::type) ? PythonValue{std::move(type), footing, true} : PythonValue();
}

PythonValue value_of(const Resolver& resolver, Resolution found, Footing footing) {
  if (!found.found()) return {};
  const Symbol& first = found.symbols.front();
  const bool is_property = first.definition && (first.definition->has_decorator("property") ||
                                                first.definition->has_decorator("cached_property"));
  if (first.kind != Kind::variable && !is_property) return {std::move(found), footing};
  if (found.symbols.size() > 1) return {};
  PythonValue value = instance_of(resolver.type_of(first), std::max(footing, Footing::declared));
  return value ? value : series_from(resolver, first, footing);
}

PythonValue result_of(const Resolver& resolver, const PythonValue& callee, Node call) {
  if (callee.is_class()) {
    // `__new__` and `__await__` may return anything.
    const bool is_plain = !member_of_any(resolver, callee.what, "__new__").found() && !call.parent().is("await");
    return is_plain ? instance_of(callee.what, callee.footing) : PythonValue();
  }
  const Symbol& function = callee.what.symbols.front();
  if (callee.what.symbols.size() > 1 || function.kind != Kind::function || !function.definition) return {};
  const Definition& definition = *function.definition;
  const bool is_context = definition.has_decorator("contextmanager") || definition.has_decorator("asynccontextmanager");
  const bool is_async = definition.node.text().starts_with("async");
  if (!is_context && is_async != call.parent().is("await")) return {};
  PythonValue result =
      instance_of(is_context || is_async ? deferred_type(resolver, function, is_context) : resolver.type_of(function),
                  std::max(callee.footing, Footing::declared));
  result.is_context = is_context;
  if (is_context || result) return result;
  if (!definition.type.empty()) return series_from(resolver, function, callee.footing);
  return instance_of(returned_type(resolver, function), std::max(callee.footing, Footing::declared));
}

std::optional<std::vector<Parameter>> plain_parameters(Node definition) {
  if (definition.parent().is("decorated_definition") || definition.has_error()) return std::nullopt;
  if (definition.is("function_definition")) return read_parameters(definition.field("parameters"));
  // A base may have a metaclass.
  if (!is_one_of(definition.field("superclasses").text(), {"", "()", "(object)"})) return std::nullopt;
  for (const Node method : definition.field("body").children()) {
    if (!method.is("function_definition") || method.field("name").text() != "__init__") continue;
    auto parameters = read_parameters(method.field("parameters"));
    if (parameters.empty() || parameters.front().name != "self") break;
    parameters.erase(parameters.begin());
    return parameters;
  }
  return std::nullopt;
}

PythonValue item_of(PythonValue value) { return std::exchange(value.is_series, false) ? value : PythonValue(); }

PythonValue entered(const Resolver& resolver, PythonValue value) {
  static const Regex returns_self(R"((?m)\breturn self\s*$)");
  if (std::exchange(value.is_context, false)) return value;
  for (const auto* name : {"__enter__", "__aenter__"}) {
    const Resolution enter = value.is_instance ? member_of_any(resolver, value.what, name) : Resolution();
    const Definition* method = enter.found() ? enter.symbols.front().definition : nullptr;
    if (method && returns_self.is_in(method->node.text())) return value;
  }
  return {};
}

}  // namespace checkdocs
