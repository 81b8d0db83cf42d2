#include "code/steps.h"

#include <utility>

#include "base/glob.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

// The names of a file that could be steps.
struct Candidates {
  StringSet imported;
  StringMap<Node> defined;

  bool has(std::string_view name) const { return imported.contains(name) || defined.contains(name); }
};

Node undecorated(Node node) { return node.is("decorated_definition") ? node.field("definition") : node; }

Candidates read_candidates(Node root, std::string_view package) {
  Candidates candidates;
  for (const Node node : root.descendants()) {
    if (!node.is("import_from_statement")) continue;
    const auto module = node.field("module_name").text();
    if (!module.starts_with('.') && before(module, ".") != package) continue;
    for (const Node item : node.children()) {
      const auto name = (item.is("aliased_import") ? item.field("alias") : item).text();
      if (item.field_name() == "name") candidates.imported.emplace(name);
    }
  }
  for (const Node statement : root.children()) {
    const Node function = undecorated(statement);
    if (function.is("function_definition")) candidates.defined.emplace(function.field("name").text(), function);
  }
  return candidates;
}

// `step`, `step.apply` and `Step()` all list `step`.
Node listed_name(Node item) {
  if (item.is("call")) item = item.field("function");
  return item.is("attribute") ? item.field("object") : item;
}

std::vector<Node> listed_steps(Node owner, const Candidates& candidates) {
  std::vector<Node> steps;
  for (const Node node : owner.descendants()) {
    const Node parent = node.parent();
    const bool is_appended =
        parent.is("argument_list") && parent.parent().field("function").field("attribute").text() == "append";
    if (!parent.is("list") && !parent.is("tuple") && !is_appended) continue;
    const Node name = listed_name(node);
    if (name.is("identifier") && candidates.has(name.text())) steps.push_back(name);
  }
  return steps;
}

std::vector<Node> called_steps(Node owner, const Candidates& candidates) {
  std::vector<Node> steps;
  for (const Node node : owner.descendants()) {
    const Node callee = node.is("call") ? node.field("function") : Node();
    if (candidates.imported.contains(callee.text()) && !is_upper(callee.text()[0])) steps.push_back(callee);
  }
  return steps;
}

Step make_step(std::string_view owner, Node name, const Candidates& candidates) {
  Step step{std::string(owner), std::string(name.text()), name};
  const Node* wrapper = step.name.starts_with('_') ? lookup(candidates.defined, step.name) : nullptr;
  for (const Node inner : wrapper ? called_steps(*wrapper, candidates) : std::vector<Node>()) {
    step.other_names.push_back(std::exchange(step.name, inner.text()));
  }
  return step;
}

}  // namespace

std::vector<Step> read_steps(const Tree& tree, const std::vector<std::string>& owners, std::string_view package) {
  const Candidates candidates = read_candidates(tree.root(), package);
  std::vector<Step> steps;
  for (const Node statement : tree.root().children()) {
    const Node owner = undecorated(statement);
    const auto name = owner.field("name").text();
    if (!owner.kind().ends_with("_definition") || !globs_select(owners, name)) continue;

    auto nodes = listed_steps(owner, candidates);
    if (nodes.empty()) nodes = called_steps(owner, candidates);
    for (const Node node : nodes) steps.push_back(make_step(name, node, candidates));
  }
  return steps;
}

}  // namespace checkdocs
