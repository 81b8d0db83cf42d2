#include "code/bindings.h"

#include <map>

#include "base/strings.h"
#include "code/cpp_macros.h"
#include "code/declarators.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

using Kind = Definition::Kind;

// A module or class being bound, as the indices of members from the binder's own object down.
using Handle = std::optional<std::vector<size_t>>;

Node template_arguments(Node name) {
  for (const Node node : name.descendants()) {
    if (node.is("template_argument_list")) return node;
  }
  return {};
}

Span docstring_among(Node arguments, Node name) {
  for (const Node argument : arguments.children()) {
    if (argument != name && string_value(argument)) return argument.span();
  }
  return {};
}

// Follows one function's statements, as far as they are plain.
class Interpreter {
 public:
  Interpreter(Binder& binder, std::string_view object) : binder_(binder) { variables_[object].emplace(); }

  void run(Node node) {
    for (const Node child : node.children()) {
      if (child.is("declaration")) {
        declare(child);
      } else if (child.is("call_expression") || child.is("assignment_expression")) {
        evaluate(child);
      } else {
        run(child);
      }
    }
  }

 private:
  Definition& at(const Handle& handle, std::string* path = nullptr) {
    Definition* definition = &binder_.contents;
    for (const size_t index : handle.value_or(std::vector<size_t>())) {
      definition = &definition->members[index];
      if (path) *path += (path->empty() ? "" : ".") + definition->name;
    }
    return *definition;
  }

  Handle add(Handle owner, Definition definition) {
    if (!owner || owner->size() > 16) return std::nullopt;
    definition.is_bound = true;
    auto& members = at(owner).members;
    owner->push_back(members.size());
    members.push_back(std::move(definition));
    return owner;
  }

  Handle add_named(const Handle& owner, Kind kind, Node name, Node node) {
    auto text = string_value(name);
    if (!text) at(owner).why_open = "it binds a computed name";
    if (!text) return std::nullopt;
    return add(owner, {.kind = kind,
                       .name = std::move(*text),
                       .name_span = content_span(name),
                       .node = node,
                       .doc = docstring_among(name.parent(), name)});
  }

  void declare(Node declaration) {
    const Node declarator = declaration.field("declarator");
    const Node value = declarator.field("value");
    const bool constructs = value.is("argument_list") || value.is("initializer_list");
    const Handle handle = constructs ? construct(declaration.field("type"), value) : evaluate(value);
    // `class_<T> c(m, name)` reads as a function's declaration.
    if (!value && contains(declaration.field("type").text(), "class_")) {
      binder_.contents.why_open = "it binds a computed name";
    }
    variables_[read_declarator(declarator).name.text()] = handle;
  }

  Handle evaluate(Node node) {
    if (node.is("identifier")) return variables_[node.text()];
    if (node.is("assignment_expression")) return assign(node);
    if (node.is("compound_literal_expression")) return construct(node.field("type"), node.field("value"));
    if (!node.is("call_expression")) {
      run(node);
      return std::nullopt;
    }
    const Node function = node.field("function");
    if (!function.is("field_expression")) return construct(function, node.field("arguments"));
    const Handle receiver = evaluate(function.field("argument"));
    if (!receiver) return construct(function.field("field"), node.field("arguments"));
    return call_method(receiver, without_template_arguments(function.field("field").text()), node);
  }

  Handle assign(Node assignment) {
    const Node left = assignment.field("left");
    const Node right = assignment.field("right");
    if (left.is("identifier")) return variables_[left.text()] = evaluate(right);
    const Node method = left.field("function");
    const Handle owner = method.field("field").text() == "attr" ? evaluate(method.field("argument")) : std::nullopt;
    if (!owner) return std::nullopt;
    if (const Handle attribute = add_named(owner, Kind::variable, positional_argument(left, 0), assignment)) {
      at(attribute).value = right;
    }
    return std::nullopt;
  }

  // A call that is no method of a handle: it binds a class, or is given a handle.
  Handle construct(Node callee, Node arguments) {
    const std::string name(last_name(without_template_arguments(callee.text())));
    const bool is_class = is_one_of(name, {"class_", "classh", "enum_", "native_enum"});
    const bool is_ready_made =
        is_one_of(name, {"exception", "register_exception", "register_local_exception", "bind_vector", "bind_map"});
    const Handle scope = is_class || is_ready_made ? evaluate(arguments.child(0)) : std::nullopt;
    if (scope) {
      const Handle type = add_named(scope, Kind::type, arguments.child(1), arguments.parent());
      if (type) describe_class(at(type), name, callee, arguments);
      if (type && is_ready_made) at(type).why_open = "the binding library gives it members";
      return type;
    }
    if (is_macro_name(name) && contains(name, '_') && arguments.parent().parent().is("expression_statement") &&
        !contains(name, "CHECK") && !contains(name, "ASSERT")) {
      binder_.contents.why_open = "a macro may bind names in it";
    }
    for (const Node argument : arguments.children()) {
      const Handle given = evaluate(argument);
      if (!given || is_class || is_one_of(name, {"move", "hasattr", "getattr", "isinstance"})) continue;
      binder_.handoffs.push_back({.callee = name});
      at(given, &binder_.handoffs.back().path);
    }
    return std::nullopt;
  }

  void describe_class(Definition& type, std::string_view kind, Node callee, Node arguments) {
    type.keyword = contains(kind, "enum") ? "enum" : "class";
    for (const Node argument : template_arguments(callee).children()) {
      const std::string name(last_name(without_template_arguments(argument.text())));
      if (type.target.empty()) {
        type.target = name;
      } else if (!contains(name, "_ptr") && !contains(name, "holder")) {
        type.bases.push_back(name);
      }
    }
    for (Node extra = arguments.child(2); extra; extra = extra.next()) {
      if (extra.is("identifier") || contains(extra.text(), "dynamic_attr(") || contains(extra.text(), "type_slots(")) {
        type.why_open = "its binding gives it a base or slots";
      }
    }
  }

  Handle call_method(const Handle& receiver, std::string_view method, Node call) {
    const Node first = positional_argument(call, 0);
    if (method == "def_submodule") return add_named(receiver, Kind::module, first, call);
    if (method == "def" || method == "def_static") {
      define_function(receiver, call, method == "def_static");
    } else if ((method.starts_with("def_") && method != "def_buffer") || method == "value" || method == "add_object") {
      add_named(receiver, Kind::variable, first, call);
    } else if (method == "export_values") {
      at(receiver).is_transparent = true;
    } else if (method != "finalize" && method != "def_buffer") {
      return std::nullopt;
    }
    return receiver;
  }

  void define_function(const Handle& owner, Node call, bool is_static) {
    const Node first = positional_argument(call, 0);
    const std::string maker(last_name(without_template_arguments(first.field("function").text())));
    const bool is_constructor = maker.starts_with("init") || maker == "new_";
    // Operators and pickling bind only special names.
    if (!is_constructor && (maker == "pickle" || find_word(first.text(), "self") != npos)) return;
    const Handle handle =
        is_constructor
            ? add(owner, {.kind = Kind::function, .name = "__init__", .name_span = first.span(), .node = call})
            : add_named(owner, Kind::function, first, call);
    if (!handle) return;
    const bool has_self = at(owner).kind == Kind::type && !is_static;
    Definition& function = at(handle);
    if (is_static) function.decorators.emplace_back("staticmethod");
    if (const Node bound = positional_argument(call, 1); bound.is("pointer_expression")) {
      function.target = without_template_arguments(bound.field("argument").text());
    }
    if (auto parameters = bound_parameters(call, has_self)) {
      function.parameters = std::move(*parameters);
      function.has_parameters = true;
    }
  }

  Binder& binder_;
  std::map<std::string_view, Handle> variables_;
};

// The parameter through which a function is given a module or a class.
const Parameter* binding_parameter(const std::vector<Parameter>& parameters, std::string_view body) {
  for (const auto& parameter : parameters) {
    const std::string type(last_name(class_of_type(parameter.type)));
    if (is_one_of(type, {"module", "module_", "class_", "enum_"})) return &parameter;
    if (!parameter.name.empty() && contains(body, " " + parameter.name + ".def(") && type != "Library")
      return &parameter;
  }
  return nullptr;
}

std::optional<Binder> read_binder(Node function) {
  const auto [name, declarator] = read_declarator(function.field("declarator"));
  const Node list = declarator.field("parameters");
  const Node body = function.field("body");
  Binder binder{.is_module = is_one_of(name.text(), {"PYBIND11_MODULE", "NB_MODULE", "PYBIND11_EMBEDDED_MODULE"})};
  const auto parameters = read_parameters(list);
  const Parameter* given = binder.is_module ? nullptr : binding_parameter(parameters, body.text());
  if (!binder.is_module && !given) return std::nullopt;

  const Node title = binder.is_module ? list.child(0) : name;
  const bool is_class = given && !contains(given->type, "module");
  binder.contents = {.kind = is_class ? Kind::type : Kind::module,
                     .name = std::string(last_name(title.text())),
                     .name_span = title.span(),
                     .node = function,
                     .is_bound = true};
  Interpreter(binder, given ? std::string_view(given->name) : list.child(1).text()).run(body);
  if (body.has_error()) binder.contents.why_open = "its bindings have code that we cannot read";
  return binder;
}

}  // namespace

Bindings read_bindings(const Tree& tree) {
  Bindings bindings;
  for (const Node node : tree.root().descendants()) {
    if (!node.is("function_definition")) continue;
    if (auto binder = read_binder(node)) bindings.binders.push_back(std::move(*binder));
  }
  return bindings;
}

}  // namespace checkdocs
