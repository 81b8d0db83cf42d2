#include "code/dynamic_names.h"

#include "base/regex.h"
#include "base/strings.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

bool is_spelled_out(Node value) {
  if (string_value(value)) return true;
  if (!is_one_of(value.kind(), {"dictionary", "set", "list", "tuple"}) || value.child_count() == 0) return false;
  for (const Node item : value.children()) {
    if (!string_value(item.is("pair") ? item.field("key") : item)) return false;
  }
  return true;
}

// A literal, or a name that the module gives one and never adds to.
bool is_fixed(Node value, Node root) {
  if (!value.is("identifier")) return is_spelled_out(value);
  const Regex change(R"(\b)" + Regex::escape(value.text()) +
                     R"((\.(update|add|append|extend|setdefault)\b|\[.*\] *=[^=]| *[+|]=))");
  for (const Node statement : root.children()) {
    const Node assignment = statement.is("expression_statement") ? statement.child(0) : statement;
    if (assignment.is("assignment") && assignment.field("left").text() == value.text()) {
      return is_spelled_out(assignment.field("right")) && !change.is_in(root.text());
    }
  }
  return false;
}

// `name == "a"` and `name in TABLE`; with `is_negated`, their opposites.
bool tests_name(Node condition, Node function, bool is_negated) {
  static const Regex holds_for(R"((?s)^\w+ (==|in) )");
  static const Regex fails_for(R"((?s)^\w+ (!=|not in) )");
  if (!condition.is("comparison_operator") || !(is_negated ? fails_for : holds_for).is_in(condition.text()))
    return false;
  const auto parameter = trim(before(before(after(function.field("parameters").text(), "("), ":"), ")"));
  return condition.child(0).text() == parameter &&
         is_fixed(condition.child(condition.child_count() - 1), function.enclosing("module"));
}

bool only_raises(Node block) {
  return block.child(block.child_count() - 1).is("raise_statement") && !contains(block.text(), "return");
}

bool serves_only_tested_names(Node choice, Node function) {
  for (const Node clause : choice.children()) {
    if (clause.is("else_clause") && !only_raises(clause.field("body"))) return false;
    if (clause.is("elif_clause") && !tests_name(clause.field("condition"), function, false)) return false;
  }
  return tests_name(choice.field("condition"), function, false);
}

}  // namespace

bool rewrites_itself(Node root) {
  static const Regex pattern(R"(globals\(\)(\[[^\n]*\] *=[^=]|\.update|\.setdefault|\n|,|\))|)"
                             R"((?m:^ {0,8}(exec\(|(locals|vars)\(\)(\[|\.update)))|(?m:^__path__ *\+?=))");
  static const Regex table(R"((?m)^(\w+) = (?:locals|vars)\(\))");
  const auto text = root.text();
  // A lazy module repeats its table as imports, for type checkers.
  const bool is_lazy = contains(text, "LazyModule(") && contains(text, "if TYPE_CHECKING");
  const Match kept = table.find(text);
  return pattern.is_in(text) || (!is_lazy && contains(text, "sys.modules[__name__]")) ||
         (kept && Regex(std::string(kept[1]) + R"((\[[^\n]*\] *=[^=]|\.update|\.setdefault))").is_in(text));
}

bool attaches_only_spelled_names(Node call) {
  if (!call.is("call") || !call.field("function").text().ends_with("attach")) return false;
  for (const Node argument : call.field("arguments").children()) {
    const Node value = argument.is("keyword_argument") ? argument.field("value") : argument;
    if (!is_one_of(value.text(), {"__name__", "[]", "{}"}) && !is_fixed(value, call.enclosing("module"))) return false;
  }
  return true;
}

bool serves_only_spelled_names(Node function) {
  for (const Node statement : function.field("body").children()) {
    if (statement.is("raise_statement")) return true;
    if (statement.is("if_statement") && tests_name(statement.field("condition"), function, true)) {
      return only_raises(statement.field("consequence"));
    }
    if (statement.is("if_statement") && serves_only_tested_names(statement, function)) {
      if (statement.child_of_kind("else_clause")) return true;
    } else if (contains(statement.text(), "return")) {
      return false;
    }
  }
  return false;
}

}  // namespace checkdocs
