#include "base/strings.h"
#include "code/definitions.h"
#include "code/dynamic_names.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

using Kind = Definition::Kind;

Definition named(Kind kind, Node name, Node node) {
  const Span span = content_span(name);
  return {.kind = kind, .name = string_value(name).value_or(std::string(name.text())), .name_span = span, .node = node};
}

Node without_statement(Node node) { return node.is("expression_statement") ? node.child(0) : node; }

Span docstring_of(Node body) {
  const Node first = without_statement(body.child(0));
  return first.is("string") && !first.has_error() ? content_span(first) : Span();
}

// A base or a decorator, less its subscript or its arguments.
std::string head_of(Node expression, std::string_view wrapper, std::string_view field) {
  const std::string name = dotted_name(expression.is(wrapper) ? expression.field(field) : expression);
  return name.empty() ? std::string(expression.text()) : name;
}

Definition assigned(Node name, Node assignment) {
  Definition definition = named(Kind::variable, name, assignment);
  definition.type = assignment.field("type").text();
  const Node target = name.parent().is("attribute") ? name.parent() : name;
  if (assignment.is("assignment") && target.parent() == assignment) definition.value = assignment.field("right");
  while (definition.value.is("assignment")) definition.value = definition.value.field("right");
  if (definition.value.is("lambda")) {
    definition.kind = Kind::function;
    definition.parameters = read_parameters(definition.value.field("parameters"));
    definition.has_parameters = true;
  }
  return definition;
}

// The names and attributes that a target assigns, through tuples and stars.
void collect_targets(Node target, std::vector<Node>& found) {
  if (target.is("identifier") || target.is("attribute")) {
    found.push_back(target);
  } else if (!target.is("subscript")) {
    for (const Node part : target.children()) collect_targets(part, found);
  }
}

std::vector<Node> targets_of(Node node) {
  std::vector<Node> found;
  if (node.is("assignment") || node.is("for_statement")) collect_targets(node.field("left"), found);
  if (node.is("as_pattern_target")) collect_targets(node, found);
  if (node.is("named_expression")) found.push_back(node.field("name"));
  if (node.is("type_alias_statement")) {
    const Node name = node.child(0).child(0);
    found.push_back(name.is("generic_type") ? name.child(0) : name);
  }
  return found;
}

void add_imports(Node statement, Definition& owner) {
  const Node from = statement.field("module_name");
  const std::string source = statement.is("future_import_statement") ? "__future__" : replace_all(from.text(), " ", "");
  if (statement.child_of_kind("wildcard_import")) owner.star_imports.push_back(source);
  for (const Node item : statement.children()) {
    if (item.field_name() != "name") continue;
    const Node alias = item.field("alias");
    const Node path = alias ? item.field("name") : item;
    Definition import = named(Kind::import, alias ? alias : path.child(0), statement);
    import.target = source + (source.empty() || source.ends_with('.') ? "" : ".");
    import.target += from || alias ? path.text() : path.child(0).text();
    owner.members.push_back(std::move(import));
  }
}

bool writes_to_dict(Node node) {
  const bool is_dict = (node.is("attribute") && node.field("attribute").text() == "__dict__") ||
                       (node.is("call") && node.text() == "vars(self)");
  return is_dict && (node.parent().text().ends_with(".update") || node.field_name() == "left" ||
                     node.parent().field_name() == "left");
}

// What the code under `body` sets on the object that `is_receiver` knows, directly or through `setattr`.
template <typename IsReceiver>
void add_attributes(Node body, const IsReceiver& is_receiver, Definition& owner) {
  for (const Node node : body.descendants()) {
    for (const Node target : targets_of(node)) {
      if (!target.is("attribute") || !is_receiver(target.field("object").text())) continue;
      owner.members.push_back(assigned(target.field("attribute"), node));
      owner.members.back().is_instance = owner.kind == Kind::type;
    }
    if (writes_to_dict(node)) owner.why_open = "it writes to `__dict__`";
    const auto callee = node.is("call") ? node.field("function").text() : "";
    if (!is_one_of(last_name(callee), {"setattr", "__setattr__"})) continue;
    const bool takes_receiver = is_receiver(positional_argument(node, 0).text());
    if (!takes_receiver && !is_receiver(without_suffix(callee, ".__setattr__"))) continue;
    if (const Node name = positional_argument(node, takes_receiver ? 1 : 0); string_value(name)) {
      owner.members.push_back(named(Kind::variable, name, node));
      owner.members.back().is_instance = owner.kind == Kind::type;
    } else {
      owner.why_open = "it calls `setattr` with a computed name";
    }
  }
}

// `__getattr__` opens its owner, unless it is a table's. What it imports, it most likely serves.
void note_getattr(Node function, Definition& owner) {
  const bool is_file = owner.kind == Kind::module && owner.name.empty();
  if (!is_file || !serves_only_spelled_names(function)) owner.why_open = "it has a `__getattr__`";
  if (owner.kind != Kind::module) return;
  for (const Node node : function.descendants()) {
    if (node.is("import_from_statement")) add_imports(node, owner);
  }
}

void add_assembled_modules(Node body, Definition& function) {
  if (!contains(body.text(), "ModuleType(")) return;
  for (const Node node : body.descendants()) {
    const Node name = node.field("left");
    if (!node.is("assignment") || !name.is("identifier") ||
        last_name(node.field("right").field("function").text()) != "ModuleType") {
      continue;
    }
    Definition module = named(Kind::module, name, node);
    add_attributes(
        body, [&](std::string_view receiver) { return receiver == module.name; }, module);
    for (const Node inner : body.children()) {
      if (inner.is("function_definition") && inner.field("name").text() == "__getattr__") note_getattr(inner, module);
    }
    function.members.push_back(std::move(module));
  }
}

void add_statements(Node node, Definition& owner);

Definition read_function(Node node) {
  Definition function = named(Kind::function, node.field("name"), node);
  function.parameters = read_parameters(node.field("parameters"));
  function.has_parameters = !node.field("parameters").has_error();
  function.type = node.field("return_type").text();
  function.doc = docstring_of(node.field("body"));
  add_assembled_modules(node.field("body"), function);
  return function;
}

void add_instance_attributes(Definition& type) {
  Definition attributes{.kind = Kind::type};
  for (const auto& method : type.members) {
    if (!method.node.is("function_definition")) continue;
    // These make an instance under a name of their own choosing.
    const bool is_factory = is_one_of(method.name, {"__new__", "__init_subclass__"}) ||
                            method.has_decorator("classmethod") || method.has_decorator("staticmethod");
    const std::string self = method.parameters.empty() ? "self" : method.parameters.front().name;
    const auto is_receiver = [&](std::string_view receiver) {
      return receiver == self || receiver == "self.__class__" || (is_factory && is_identifier(receiver));
    };
    add_attributes(method.node.field("body"), is_receiver, attributes);
  }
  if (const Definition* slots = type.member("__slots__")) {
    for (const Node name : slots->value.descendants()) {
      if (!name.is("string")) continue;
      attributes.members.push_back(named(Kind::variable, name, name));
      attributes.members.back().is_instance = true;
    }
  }
  if (type.why_open.empty()) type.why_open = attributes.why_open;
  std::move(attributes.members.begin(), attributes.members.end(), std::back_inserter(type.members));
}

Definition read_class(Node node) {
  Definition type = named(Kind::type, node.field("name"), node);
  for (const Node argument : node.field("superclasses").children()) {
    if (!argument.is("keyword_argument")) {
      type.bases.push_back(head_of(argument, "subscript", "value"));
    } else if (argument.field("name").text() == "metaclass") {
      type.metaclass = argument.field("value").text();
    }
  }
  type.doc = docstring_of(node.field("body"));
  add_statements(node.field("body"), type);
  add_instance_attributes(type);
  if (node.has_error()) type.why_open = "it has a syntax error";
  return type;
}

void add_definition(Node node, Definition& owner) {
  const Node inner = node.is("decorated_definition") ? node.field("definition") : node;
  Definition definition = inner.is("class_definition") ? read_class(inner) : read_function(inner);
  for (const Node decorator : node.children()) {
    if (decorator.is("decorator")) definition.decorators.push_back(head_of(decorator.child(0), "call", "function"));
  }
  owner.members.push_back(std::move(definition));
  const auto name = inner.field("name").text();
  if (name == "__getattr__" || name == "__getattribute__") note_getattr(inner, owner);
}

// Whatever the statements bind, under any `if`, `try`, `with` or loop.
void add_statements(Node node, Definition& owner) {
  for (const Node child : node.children()) {
    const auto kind = child.kind();
    if (is_one_of(kind, {"function_definition", "class_definition", "decorated_definition"})) {
      add_definition(child, owner);
    } else if (is_one_of(kind, {"import_statement", "import_from_statement", "future_import_statement"})) {
      add_imports(child, owner);
    } else if (!is_one_of(kind, {"string", "dictionary", "list", "lambda"})) {
      for (const Node target : targets_of(child)) {
        if (target.is("identifier")) owner.members.push_back(assigned(target, child));
        if (target.text() == "__getattr__" && !attaches_only_spelled_names(child.field("right")))
          owner.why_open = "it has a `__getattr__`";
      }
      add_statements(child, owner);
    }
  }
}

void add_exports(Node value, Definitions& file) {
  if (auto name = string_value(value)) {
    file.exported->push_back(std::move(*name));
  } else if (is_one_of(value.kind(), {"list", "tuple", "expression_list", "parenthesized_expression"})) {
    for (const Node item : value.children()) add_exports(item, file);
  } else if (value.is("binary_operator")) {
    add_exports(value.field("left"), file);
    add_exports(value.field("right"), file);
  } else if (value.text() != "__all__") {
    file.exports_are_computed = true;
  }
}

void read_exports(Node root, Definitions& file) {
  if (!contains(root.text(), "__all__")) return;
  for (const Node node : root.descendants()) {
    Node value;
    if (node.kind().ends_with("assignment") && node.field("left").text() == "__all__") value = node.field("right");
    if (node.is("call") && is_one_of(node.field("function").text(), {"__all__.append", "__all__.extend"})) {
      value = positional_argument(node, 0);
    }
    if (!value) continue;
    if (!file.exported) file.exported.emplace();
    add_exports(value, file);
  }
  if (!file.exported && file.top.member("__all__")) {
    file.exported.emplace();
    file.exports_are_computed = true;
  }
}

void add_globals(Node root, Definition& module) {
  if (!contains(root.text(), "global ")) return;
  for (const Node node : root.descendants()) {
    if (!node.is("global_statement")) continue;
    for (const Node name : node.children()) {
      if (!module.member(name.text())) module.members.push_back(named(Kind::variable, name, node));
    }
  }
}

// A call that is made for its effect, and is given the module's name or one of its classes, may add members to that.
void note_handoffs(Node root, Definition& module) {
  for (const Node statement : root.children()) {
    const Node call = without_statement(statement);
    if (!call.is("call") || last_name(call.field("function").text()) == "register") continue;
    for (const Node argument : call.field("arguments").children()) {
      if (!argument.is("identifier")) continue;
      const std::string why = "it is passed to `" + dotted_name(call.field("function")) + "`";
      if (argument.text() == "__name__") module.why_open = why;
      for (Definition& type : module.members) {
        if (type.kind == Kind::type && type.name == argument.text()) type.why_open = why;
      }
    }
  }
}

}  // namespace

Definitions read_python_definitions(const Tree& tree) {
  Definitions file;
  const Node root = tree.root();
  file.top.node = root;
  file.top.doc = docstring_of(root);
  add_statements(root, file.top);
  add_globals(root, file.top);
  read_exports(root, file);
  note_handoffs(root, file.top);
  if (rewrites_itself(root)) file.top.why_open = "it adds names to itself as it runs";
  if (root.has_error()) file.top.why_open = "it has a syntax error";
  return file;
}

}  // namespace checkdocs
