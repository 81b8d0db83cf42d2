#include "code/decorators.h"

#include "base/regex.h"
#include "base/strings.h"
#include "code/literals.h"
#include "code/parameters.h"

namespace checkdocs {
namespace {

std::vector<Node> returned_values(Node function) {
  std::vector<Node> values;
  for (const Node node : function.field("body").descendants()) {
    if (node.is("return_statement") && node.enclosing("function_definition") == function)
      values.push_back(node.child(0));
  }
  return values;
}

Node inner_function(Node function, std::string_view name) {
  for (const Node node : function.field("body").descendants()) {
    if (node.is("function_definition") && node.field("name").text() == name) return node;
  }
  return {};
}

bool is_plain_wrapper(Node wrapper, std::string_view wrapped) {
  const auto parameters = read_parameters(wrapper.field("parameters"));
  if (parameters.size() != 2 || parameters[0].kind != Parameter::Kind::star || !parameters[1].is_variadic())
    return false;
  const std::string arguments = "(*" + parameters[0].name + ", **" + parameters[1].name + ")";
  const Regex change("\\b(" + parameters[0].name + "|" + parameters[1].name +
                     R"()(\.(pop|update|setdefault)|(\[.*\])? *\+?= )|del )" + parameters[1].name);
  bool calls_it = false;
  for (const Node node : wrapper.descendants()) {
    if (!node.is("call") || node.field("function").text() != wrapped) continue;
    if (node.field("arguments").text() != arguments) return false;
    calls_it = true;
  }
  return calls_it && !change.is_in(wrapper.field("body").text());
}

// What a value is behind `cast(Type, x)`, `update_wrapper(x, f)`, or a local that was given one of these.
Node unwrapped(Node value, Node function) {
  for (const Node node : function.field("body").descendants()) {
    if (!node.is("assignment") || node.field("left").text() != value.text()) continue;
    if (last_name(node.field("right").field("function").text()) == "cast") value = node.field("right");
    break;
  }
  const auto callee = last_name(value.field("function").text());
  return callee == "cast"             ? positional_argument(value, 1)
         : callee == "update_wrapper" ? positional_argument(value, 0)
                                      : value;
}

bool passes_through(Node function, size_t depth) {
  const auto parameters = read_parameters(function.field("parameters"));
  const std::string_view wrapped = parameters.empty() ? std::string_view() : parameters.front().name;
  const auto values = returned_values(function);
  return depth < 3 && !values.empty() && std::all_of(values.begin(), values.end(), [&](Node returned) {
           const Node value = unwrapped(returned, function);
           if (value.is("identifier") && value.text() == wrapped)
             return !contains(function.text(), std::string(wrapped) + " = ");
           const Node inner = inner_function(function, (value.is("call") ? value.field("function") : value).text());
           return inner && (is_plain_wrapper(inner, wrapped) || passes_through(inner, depth + 1));
         });
}

}  // namespace

bool is_transparent_decorator(std::string_view name) {
  return is_one_of(
      name, {"staticmethod", "classmethod", "overload", "abstractmethod", "final", "override", "dataclass",
             "contextmanager", "asynccontextmanager", "lru_cache", "cache", "total_ordering", "runtime_checkable",
             "no_type_check", "deprecated", "no_grad", "enable_grad", "inference_mode"});
}

bool passes_calls_through(Node function) { return function.is("function_definition") && passes_through(function, 0); }

}  // namespace checkdocs
