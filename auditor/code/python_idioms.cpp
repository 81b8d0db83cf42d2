#include "code/python_idioms.h"

#include "base/regex.h"
#include "base/strings.h"
#include "code/literals.h"

namespace checkdocs {

bool is_guarded(Node node) {
  constexpr size_t most_clauses = 16;
  static const Regex caught(
      R"(^except\s*:|^except[^:]*\b((Import|ModuleNotFound|Attribute|Type|Name)Error|Exception)\b)");
  static const Regex probe(R"(hasattr|isinstance|(?i:version|raises|suppress))");
  for (Node inner = node, outer = node.parent(); outer; inner = outer, outer = outer.parent()) {
    if (outer.is("except_clause") && caught.is_in(outer.text())) return true;
    if (outer.is("try_statement") && inner.field_name() == "body") {
      size_t clauses = 0;
      for (Node clause = inner.next(); clause; clause = clause.next()) {
        if (++clauses > most_clauses || caught.is_in(clause.text())) return true;
      }
    }
    Node test;
    if (outer.is("if_statement") || outer.is("elif_clause")) test = outer.field("condition");
    if (outer.is("conditional_expression")) test = outer.child(1);
    if (outer.is("with_statement") || outer.is("boolean_operator")) test = outer.child(0);
    if (outer.is("call") && inner.field_name() == "arguments") test = outer.field("function");
    if (test && test != inner && probe.is_in(test.text())) return true;
  }
  return false;
}

bool is_printed_object(Node root) {
  for (const Node statement : root.children()) {
    const auto callee = last_name(statement.child(0).field("function").text());
    if (callee.empty() || !is_upper(callee.front())) return false;
  }
  return true;
}

}  // namespace checkdocs
