#include "code/test_calls.h"

#include <charconv>

#include "base/strings.h"
#include "base/targets.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

std::vector<NumberValue> literal_number(Node node, std::string_view dtype = {}) {
  double value = 0;
  const auto text = node.text();
  if (!node.is("float") && !node.is("integer")) return {};
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return {};
  return {{value, node.span(), dtype}};
}

// Where a parameter stands in each row that a decorator lists; `npos` if the decorator does not fill it.
size_t column_of(std::string_view name, Node decorator, Node function) {
  auto names = parameter_names(function);
  std::erase(names, "self");
  const std::string listed = string_value(positional_argument(decorator, 0)).value_or("");
  if (!listed.empty()) names = split(listed, ",");
  const auto found =
      std::find_if(names.begin(), names.end(), [&](std::string_view other) { return trim(other) == name; });
  return found == names.end() ? npos : found - names.begin();
}

std::vector<NumberValue> numbers_in_rows(Node rows, size_t column) {
  std::vector<NumberValue> numbers;
  for (const Node row : rows.children()) {
    std::string_view dtype;
    for (const Node cell : row.children()) {
      if (cell.is("attribute") && dtype.empty()) dtype = dtype_named(cell.text());
    }
    for (const auto& number : literal_number(row.child_count() == 0 ? row : row.child(column), dtype))
      numbers.push_back(number);
  }
  return numbers;
}

std::vector<NumberValue> numbers_of_parameter(std::string_view name, Node function) {
  for (const Node decorator : function.parent().children()) {
    const Node call = decorator.is("decorator") ? decorator.child(0) : Node();
    const auto callee = last_name(call.field("function").text());
    const size_t column = is_one_of(callee, {"expand", "parametrize"}) ? column_of(name, call, function) : npos;
    if (column != npos) return numbers_in_rows(positional_argument(call, callee == "expand" ? 0 : 1), column);
  }
  return {};
}

// The calls that an expression is among the arguments of.
void add_enclosing_calls(Node node, std::vector<Node>& calls) {
  for (; node && !node.is("block"); node = node.parent()) {
    if (node.is("argument_list")) calls.push_back(node.parent());
  }
}

Node assignment_around(Node node) {
  while (node && !node.is("block") && !node.is("assignment") && !node.is("augmented_assignment")) node = node.parent();
  return node.is("block") ? Node() : node;
}

}  // namespace

TestCalls read_test_calls(const Tree& tree) {
  TestCalls found;
  for (const Node node : tree.root().descendants()) {
    if (node.is("function_definition")) found.functions.push_back(node);
    if (node.is("call")) found.calls.push_back(node);
    const bool asserts = node.is("call") && last_name(node.field("function").text()).starts_with("assert");
    if (asserts || node.is("assert_statement")) found.assertions.push_back(node);
  }
  return found;
}

std::vector<std::string_view> parameter_names(Node function) {
  std::vector<std::string_view> names;
  for (const Node parameter : function.field("parameters").children()) {
    const Node name = parameter.is("identifier") ? parameter : parameter.child(0);
    if (name.is("identifier")) names.push_back(name.text());
  }
  return names;
}

std::vector<Node> receivers_of(Node call) {
  std::vector<Node> receivers;
  add_enclosing_calls(call, receivers);
  std::vector<std::string_view> holders{assignment_around(call).field("left").text()};
  if (last_name(call.parent().parent().field("function").text()) == "append") {
    holders.push_back(call.parent().parent().field("function").field("object").text());
  }
  for (const Node node : call.enclosing("function_definition").descendants()) {
    if (node.span().begin < call.span().end || !node.is("identifier") || !holds(holders, node.text())) continue;
    const Node assignment = assignment_around(node);
    if (assignment.field("left") != node) {
      add_enclosing_calls(node, receivers);
      if (assignment) holders.push_back(assignment.field("left").text());
    } else if (assignment.is("assignment") && find_word(assignment.field("right").text(), node.text()) == npos &&
               assignment.parent().parent() == assignment_around(call).parent().parent()) {
      std::erase(holders, node.text());  // it is overwritten, and not merely in another branch
    }
  }
  return receivers;
}

std::vector<NumberValue> numbers_of(Node expression) {
  if (!expression.is("identifier")) return literal_number(expression);
  const Node function = expression.enclosing("function_definition");
  std::vector<Node> assignments;
  for (const Node node : function.descendants()) {
    const bool assigns = node.is("assignment") || node.is("augmented_assignment");
    if (assigns && find_word(node.field("left").text(), expression.text()) != npos) assignments.push_back(node);
  }
  if (assignments.empty()) return numbers_of_parameter(expression.text(), function);
  const bool is_constant = assignments.size() == 1 && assignments[0].is("assignment") &&
                           assignments[0].parent().parent() == function.field("body");
  return is_constant ? literal_number(assignments[0].field("right")) : std::vector<NumberValue>();
}

}  // namespace checkdocs
