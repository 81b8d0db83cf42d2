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
  return instance_of(resolver.type_of(first), std::max(footing, Footing::declared));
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
  return result;
}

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
