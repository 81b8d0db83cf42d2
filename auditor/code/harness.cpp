#include "code/harness.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "code/listed_names.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

using Fate = HarnessRun::Fate;

// One entry of the table, or a test that is in none.
struct Group {
  std::string prefix;
  std::vector<Node> ops;
  Fate fate = Fate::passes;
};

std::string_view callee_of(Node node) { return node.is("call") ? last_name(node.field("function").text()) : ""; }

bool voids(Node mark) {
  const auto name = mark.is("call") ? callee_of(mark) : last_name(mark.text());
  return is_one_of(name, {"skip", "xfail", "skipTest", "expectedFailure"});
}

bool gives_up(Node block) {
  for (const Node statement : block.children()) {
    if (statement.is("expression_statement") && statement.child(0).is("call") && voids(statement.child(0))) return true;
  }
  return false;
}

// Whether the test around an expression has given up wherever that is true.
bool is_given_up_on(Node condition) {
  const auto bare = [](Node node) { return (node.is("parenthesized_expression") ? node.child(0) : node).text(); };
  for (const Node statement : condition.enclosing("function_definition").field("body").children()) {
    if (statement.span().end > condition.span().begin) break;
    if (!statement.is("if_statement") || bare(statement.field("condition")) != bare(condition)) continue;
    if (gives_up(statement.field("consequence"))) return true;
  }
  return false;
}

bool is_voided(Node function) {
  for (const Node definition : {function, function.enclosing("class_definition")}) {
    for (const Node decorator : definition.parent().children()) {
      if (decorator.is("decorator") && voids(decorator.child(0))) return true;
    }
  }
  return gives_up(function.field("body"));
}

bool expects_an_error(Node call) {
  for (Node with = call.enclosing("with_statement"); with; with = with.enclosing("with_statement")) {
    if (contains(lower(with.child_of_kind("with_clause").text()), "raises")) return true;
  }
  return false;
}

Fate fate_of(Node entry, const HarnessNames& names) {
  const Node failing = value_behind(value_under(entry, names.failing_key));
  if (!failing || (failing.is("list") && failing.child_count() == 0)) return Fate::passes;
  const auto failures = names_in(failing);
  const auto cases = pairs_of(value_under(entry, names.cases_key));
  const auto fails = [&](Node pair) {
    return std::ranges::find(failures, string_value(pair.field("key")), &ListedName::text) != failures.end();
  };
  return !cases.empty() && std::ranges::all_of(cases, fails) ? Fate::fails : Fate::partly_fails;
}

// By the name of the method that runs them.
StringMap<std::vector<Group>> read_table(Node root, const HarnessNames& names) {
  StringMap<std::vector<Group>> groups;
  for (const Node node : root.descendants()) {
    if (!node.is("assignment") || node.field("left").text() != names.table) continue;
    for (const Node pair : pairs_of(node.field("right"))) {
      const auto key = names_in(pair.field("key"));
      if (key.empty()) continue;
      Group group{.prefix = key.front().text, .fate = fate_of(pair.field("value"), names)};
      for (const Node op : pairs_of(value_under(pair.field("value"), names.ops_key))) {
        group.ops.push_back(op.field("value"));
      }
      groups[key.back().text].push_back(std::move(group));
    }
  }
  return groups;
}

// Whether `op == x` or `op in (x, y)` holds of an op; nothing for any other condition.
std::optional<bool> holds_of(Node condition, std::string_view variable, std::string_view op) {
  if (!condition.is("comparison_operator") || condition.child(0).text() != variable) return std::nullopt;
  const auto comparison = condition.field("operators").text();
  if (!is_one_of(comparison, {"==", "is", "in", "!=", "is not", "not in"})) return std::nullopt;
  const auto choices = names_in(condition.child(condition.child_count() - 1));
  const bool is_among = std::ranges::find(choices, op, &ListedName::text) != choices.end();
  return is_among == is_one_of(comparison, {"==", "is", "in"});
}

// False if the call stands in a branch that is for other ops.
bool is_reached_by(Node call, std::string_view variable, std::string_view op) {
  for (Node branch = call; branch; branch = branch.parent()) {
    const Node choice = branch.parent();
    if (!choice.is("if_statement") || branch.field_name() == "condition") continue;
    for (const Node clause : choice.children()) {
      if (clause.field_name() == "condition") continue;
      const Node condition = (clause.is("block") ? choice : clause).field("condition");
      if (holds_of(condition, variable, op) == (clause != branch)) return false;
      if (clause == branch) break;
    }
  }
  return true;
}

bool is_named_after(std::string_view test, std::string_view op) {
  const auto bare = trim(op, "_");
  const std::string words = fmt::format("_{}_", test);
  return contains(words, fmt::format("_{}_", bare)) || contains(words, fmt::format("_{}_", replace_all(bare, "_", "")));
}

// The functions of a test that a name stands for, or the expression itself.
std::vector<Node> bodies_of(Node checked, Node test) {
  if (!checked.is("identifier")) return {checked};
  std::vector<Node> bodies;
  for (const Node node : test.descendants()) {
    const Node name = node.field(node.is("assignment") ? "left" : "name");
    if ((node.is("assignment") || node.is("function_definition")) && name.text() == checked.text()) {
      bodies.push_back(node);
    }
  }
  return bodies;
}

class RunReader {
 public:
  RunReader(const Tree& tree, const HarnessNames& names) : names_(names), table_(read_table(tree.root(), names)) {
    std::vector<Node> tests;
    for (const Node node : tree.root().descendants()) {
      if (!node.is("function_definition") || node.enclosing("function_definition")) continue;
      const auto name = node.field("name").text();
      if (name.starts_with("test") || table_.contains(name)) {
        tests.push_back(node);
      } else if (name != names.check) {
        note_wrapper(node);
      }
    }
    for (const Node test : tests) read_test(test);
  }

  std::vector<HarnessRun> take() && { return std::move(runs_); }

 private:
  void note_wrapper(Node function) {
    for (const Node node : function.descendants()) {
      if (callee_of(node) == names_.check) wrappers_.emplace(function.field("name").text(), node);
    }
  }

  void read_test(Node test) {
    const auto name = test.field("name").text();
    const std::vector<Group> alone{Group{}};
    const auto* groups = lookup(table_, name);
    const bool voided = is_voided(test);
    for (const Node call : test.descendants()) {
      const Node* inner = lookup(wrappers_, callee_of(call));
      if (!call.is("call") || (!inner && callee_of(call) != names_.check) || expects_an_error(call)) continue;
      for (const Group& group : groups ? *groups : alone) {
        const HarnessRun run{.test = name,
                             .fate = voided ? Fate::fails : group.fate,
                             .call = call,
                             .inner_call = inner ? *inner : Node()};
        read_call(run, group, test);
      }
    }
  }

  void read_call(const HarnessRun& run, const Group& group, Node test) {
    const Node parameters = test.field("parameters");
    const auto variable = before(parameters.child(parameters.child(0).text() == "self" ? 1 : 0).text(), ":");
    for (const Node op : group.ops) {
      if (is_reached_by(run.call, variable, op.text())) add_ops(op, run, group);
    }
    for (const Node body : bodies_of(positional_argument(run.call, 0), test)) add_ops(body, run, group);
  }

  void add_ops(Node checked, const HarnessRun& run, const Group& group) {
    if (checked.is("attribute")) return add(checked, run);
    for (const Node node : checked.descendants()) {
      const Node callee = node.is("call") && !node.parent().is("with_item") ? node.field("function") : Node();
      const Node name = callee.field("attribute");
      if (!name || !(is_named_after(run.test, name.text()) || is_named_after(group.prefix, name.text()))) continue;
      const bool is_function = callee.text().starts_with("torch.") && !contains(callee.text(), '(');
      add(is_function ? callee : name, run);
    }
  }

  void add(Node node, HarnessRun run) {
    run.op = node.text();
    run.node = node;
    runs_.push_back(std::move(run));
  }

  HarnessNames names_;
  StringMap<std::vector<Group>> table_;
  StringMap<Node> wrappers_;  // a helper's name, and its call of the checking function
  std::vector<HarnessRun> runs_;
};

}  // namespace

std::optional<bool> HarnessRun::flag(std::string_view name, bool otherwise) const {
  const Node inner = keyword_argument(inner_call, name);
  // A helper that passes its own parameter on leaves the choice to the test.
  const bool passes_on = inner.text() == name;
  const Node value = inner && !passes_on ? inner : keyword_argument(call, name);
  if (value.is("true") || value.is("false")) return value.is("true");
  if (is_given_up_on(value)) return false;
  if (value || passes_on || call.field("arguments").child_of_kind("dictionary_splat")) return std::nullopt;
  return otherwise;
}

std::vector<HarnessRun> read_harness_runs(const Tree& tree, const HarnessNames& names) {
  return RunReader(tree, names).take();
}

}  // namespace checkdocs
