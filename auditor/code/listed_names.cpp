#include "code/listed_names.h"

#include <fmt/format.h>

#include <set>

#include "base/glob.h"
#include "base/limits.h"
#include "base/strings.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

bool matches_any(const std::vector<std::string>& globs, std::string_view name) {
  return std::ranges::any_of(globs, [&](const std::string& glob) { return name_matches(glob, name); });
}

bool is_dotted(Node node) {
  while (node.is("attribute")) node = node.field("object");
  return is_one_of(node.kind(), {"identifier", "qualified_identifier"});
}

// What the loop variable of an enclosing `for` runs over.
Node range_behind(Node name) {
  for (Node loop = name.enclosing("for_statement"); loop; loop = loop.enclosing("for_statement")) {
    if (loop.field("left").text() == name.text()) return loop.field("right");
  }
  return {};
}

class NameCollector {
 public:
  std::vector<ListedName> collect(Node value) && {
    add(value, 0);
    return std::move(names_);
  }

 private:
  void add(Node node, size_t depth) {
    if (!node || depth > limits::nesting) return;
    if (auto text = string_value(node)) {
      names_.push_back({std::move(*text), node});
    } else if (is_one_of(node.kind(), {"list", "tuple", "set", "expression_list", "list_splat", "initializer_list",
                                       "parenthesized_expression", "binary_operator"})) {
      for (const Node item : node.children()) add(item, depth + 1);
    } else if (node.is("dictionary")) {
      for (const Node pair : pairs_of(node)) add(pair.field("key"), depth + 1);
    } else if (node.is("call") || node.is("call_expression")) {
      add_call(node, depth);
    } else if (node.is("identifier")) {
      add_variable(node, depth);
    } else if (is_dotted(node)) {
      names_.push_back({join(split_words(node.text()), ""), node});
    }
  }

  void add_call(Node call, size_t depth) {
    const auto callee = call.field("function").text();
    const Node first = positional_argument(call, 0);
    if (const auto attribute = callee == "getattr" ? string_value(positional_argument(call, 1)) : std::nullopt) {
      names_.push_back({fmt::format("{}.{}", first.text(), *attribute), call});
    } else if (callee == upper(callee) || is_one_of(callee, {"list", "tuple", "set", "frozenset", "sorted"})) {
      add(first, depth + 1);  // a macro or a container around the names
    }
  }

  void add_variable(Node name, size_t depth) {
    const Node range = range_behind(name);
    const Node value = range ? range : value_behind(name);
    if (value == name) {
      names_.push_back({std::string(name.text()), name});
    } else if (followed_.insert(value.span()).second) {
      add(value, depth + 1);
    }
  }

  std::vector<ListedName> names_;
  std::set<Span> followed_;
};

void append(std::vector<ListedName>& names, std::vector<ListedName> more) {
  std::ranges::move(more, std::back_inserter(names));
}

}  // namespace

bool name_matches(std::string_view glob, std::string_view name) {
  for (; !name.empty(); name = name.substr(std::min(name.find_first_of(".:"), name.size() - 1) + 1)) {
    if (glob_matches(glob, name)) return true;
  }
  return false;
}

Node value_behind(Node node) {
  if (!node.is("identifier")) return node;
  Node value = node;
  for (const Node statement : node.enclosing("module").children()) {
    const Node assignment = statement.is("assignment") ? statement : statement.child_of_kind("assignment");
    if (assignment.field("left").text() == node.text() && assignment.field("right")) value = assignment.field("right");
  }
  return value;
}

std::vector<Node> pairs_of(Node dict) {
  std::vector<Node> pairs;
  std::vector<Node> dicts{value_behind(dict)};
  for (size_t next = 0; next < dicts.size(); ++next) {
    for (const Node item : dicts[next].is("dictionary") ? dicts[next].children() : NodeRange()) {
      if (item.is("pair")) pairs.push_back(item);
      const Node spread = item.is("dictionary_splat") ? value_behind(item.child(0)) : Node();
      if (spread && !holds(dicts, spread)) dicts.push_back(spread);
    }
  }
  return pairs;
}

Node value_under(Node dict, std::string_view key) {
  for (const Node pair : pairs_of(dict)) {
    if (string_value(pair.field("key")) == key) return pair.field("value");
  }
  return {};
}

std::vector<ListedName> names_in(Node value) { return NameCollector().collect(value); }

std::vector<ListedName> names_passed_to(const Tree& tree, const std::vector<std::string>& callees,
                                        std::string_view argument) {
  std::vector<ListedName> names;
  for (const Node node : tree.root().descendants()) {
    const bool is_call = node.is("call") || node.is("call_expression");
    const bool is_decorator = node.parent().is("decorator");
    if (!is_call && !is_decorator) continue;
    const Node callee = is_call ? node.field("function") : node;
    if (contains(callee.text(), '(') || !matches_any(callees, callee.text())) continue;

    if (const Node value = argument_of(node, argument)) {
      append(names, names_in(value));
    } else if (is_decorator && argument.empty()) {
      const Node name = node.parent().parent().field("definition").field("name");
      if (name) names.push_back({std::string(name.text()), name});
    }
  }
  return names;
}

std::vector<ListedName> names_assigned_to(const Tree& tree, const std::vector<std::string>& variables) {
  std::vector<ListedName> names;
  for (const Node node : tree.root().descendants()) {
    if (node.is("assignment") || node.is("augmented_assignment")) {
      if (matches_any(variables, node.field("left").text())) append(names, names_in(node.field("right")));
    } else if (node.is("init_declarator")) {
      const auto name = trim(before(node.field("declarator").text(), "["), "*& ");
      if (matches_any(variables, name)) append(names, names_in(node.field("value")));
    } else if (const Node method = node.is("call") ? node.field("function") : Node()) {
      const bool adds = is_one_of(method.field("attribute").text(), {"append", "extend", "add", "update"});
      if (adds && matches_any(variables, method.field("object").text())) {
        append(names, names_in(positional_argument(node, 0)));
      }
    }
  }
  return names;
}

}  // namespace checkdocs
