#include "graph/examples/scope_clues.h"

#include "base/regex.h"
#include "base/strings.h"
#include "base/typos.h"
#include "graph/examples/mistyped_names.h"

namespace checkdocs {
namespace {

using Kind = UnboundName::Kind;

// Each clue reads the function or the class again.
constexpr size_t longest_class = 8192;

// The first assignment of the name, if that is what uses it: `total = tidy(total)`.
Node own_assignment(Node name, Node function) {
  static const Regex unsure(R"(\b(global|nonlocal)\b|\.\.\.)");
  const Node assignment = name.enclosing("assignment");
  if (assignment.field("left").text() != name.text() || name.enclosing("lambda")) return {};
  if (name.enclosing("for_statement") || name.enclosing("while_statement") || unsure.is_in(function.text())) return {};
  return function.field("body").span().contains(assignment.span()) ? assignment.field("left") : Node();
}

Node member_named(std::string_view name, Node type) {
  for (const Node node : type.field("body").descendants()) {
    const Node target = node.is("assignment") ? node.field("left") : Node();
    if (target.is("identifier") && target.text() == name && is_in_class_body(target)) return target;
    if (node.is("attribute") && node.field("object").text() == "self" && node.field("attribute").text() == name)
      return node;
  }
  return {};
}

Node parametrization_of(std::string_view name, Node function) {
  for (const Node decorator : function.parent().children()) {
    const Node call = decorator.is("decorator") ? decorator.child(0) : Node();
    const Node names = call.field("arguments").child(0);
    if (call.field("function").text().ends_with("parametrize") && names.is("string") &&
        find_word(names.text(), name) != npos)
      return names;
  }
  return {};
}

// Its variable, which the element does not use and of whose name this one is the start.
Node variable_of_comprehension(Node name) {
  const Node element = name.field_name() == "body" ? name : name.parent();
  const Node variable = element.parent().child_of_kind("for_in_clause").field("left");
  const bool is_meant = element.field_name() == "body" && variable.is("identifier") &&
                        variable.text().starts_with(name.text()) && find_word(element.text(), variable.text()) == npos;
  return is_meant ? variable : Node();
}

// The class whose method passes the name to `super`, unless that is one of its bases.
Node class_meant_by_super(Node name) {
  const Node arguments = name.parent();
  if (arguments.parent().field("function").text() != "super" || arguments.child(0) != name || !is_in_method(name) ||
      !is_one_of(arguments.child(1).text(), {"self", "cls"}))
    return {};
  const Node type = name.enclosing("class_definition");
  return find_word(type.field("superclasses").text(), name.text()) == npos ? type.field("name") : Node();
}

// JSON that is fenced as Python has these too, but in no call or assignment.
std::string constant_meant_by(Node name) {
  const auto text = name.text();
  if (!is_one_of(text, {"true", "false", "null", "none"})) return {};
  const bool is_code =
      name.enclosing("argument_list") || name.enclosing("assignment") || name.enclosing("return_statement");
  return !is_code ? "" : text == "true" ? "True" : text == "false" ? "False" : "None";
}

}  // namespace

Node attribute_like(Node attribute) {
  const Node type = attribute.enclosing("class_definition");
  const auto written = attribute.field("attribute").text();
  if (!contains(trim(written, "_"), '_') || type.text().size() > longest_class) return {};
  for (const Node node : type.field("body").descendants()) {
    if (!node.is("attribute") || node.field_name() != "left" || node.field("object").text() != "self") continue;
    const Difference difference = difference_of(written, node.field("attribute").text());
    if (difference.kind == Difference::Kind::plural || (difference.keeps_first_letter() && difference.real.size() > 3))
      return node.field("attribute");
  }
  return {};
}

bool is_in_class_body(Node node) { return node.enclosing("block").parent().is("class_definition"); }

bool is_in_method(Node name) {
  const Node function = name.enclosing("function_definition");
  return is_in_class_body(function) && function.field("body").span().contains(name.span());
}

std::optional<ScopeClue> clue_about(Node name) {
  const auto text = name.text();
  if (const Node handler = name.enclosing("except_clause");
      handler && is_one_of(text, {"e", "ex", "exc", "err", "error"}) &&
      !contains(before(handler.text(), ":"), " as ") && !contains(before(handler.text(), ":"), ',') &&
      !handler.child(0).is("block"))
    return ScopeClue{Kind::unnamed_exception, handler.child(0)};
  if (auto meant = constant_meant_by(name); !meant.empty()) return ScopeClue{Kind::mistyped, name, std::move(meant)};
  if (auto meant = builtin_like(text); !meant.empty()) return ScopeClue{Kind::mistyped, name, std::move(meant)};
  if (const Node type = class_meant_by_super(name)) return ScopeClue{Kind::lookalike, type};
  if (const Node variable = variable_of_comprehension(name)) return ScopeClue{Kind::mixed_up, variable};
  const Node function = name.enclosing("function_definition");
  const Node type = is_in_method(name) ? function.enclosing("class_definition") : Node();
  if (!function || function.has_error() || (type ? type : function).text().size() > longest_class) return std::nullopt;
  if (type && text == "self") return ScopeClue{Kind::no_parameter, function.field("name")};
  if (const Node names = parametrization_of(text, function)) return ScopeClue{Kind::no_parameter, names};
  if (const Node target = own_assignment(name, function)) return ScopeClue{Kind::too_early, target};
  // A member is often named after the module, the function or the argument that it comes from.
  const bool is_value = !is_one_of(name.field_name(), {"function", "object"}) &&
                        name.enclosing("assignment").field("left").field("attribute").text() != text;
  if (const Node member = is_value && is_lower(text.front()) ? member_named(text, type) : Node())
    return ScopeClue{Kind::attribute, member};
  return std::nullopt;
}

}  // namespace checkdocs
