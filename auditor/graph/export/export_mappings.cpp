#include <fmt/format.h>

#include "code/definitions.h"
#include "code/op_name.h"
#include "config/policy.h"
#include "graph/export/export_parts.h"
#include "graph/policy/sets.h"

namespace checkdocs {
namespace {

// What the placeholders of a template stand for.
struct Filling {
  const Member& member;
  std::string_view written;
  std::string_view owner;
  Place owner_place;
};

Node child_around(Node node, Span span) {
  for (const Node child : node.children()) {
    if (child.span().contains(span)) return child;
  }
  return {};
}

Filling filling_of(const Member& member) {
  Filling filling{member, member.name, member.group, member.place};
  const File* file = member.place.file;
  if (!file || file->language() != Language::python || member.place.span.empty()) return filling;
  filling.written = member.place.text();
  for (Node node = file->tree().root(); node; node = child_around(node, member.place.span)) {
    if (node.is("attribute") && node.span().begin == member.place.span.begin &&
        node.text().size() > filling.written.size()) {
      filling.written = node.text();
    }
    const Node definition = node.is("decorated_definition") ? node.field("definition") : node;
    const Node name = definition.kind().ends_with("_definition") ? definition.field("name") : Node();
    if (name && (member.group.empty() || member.group == name.text())) {
      filling.owner = name.text();
      filling.owner_place = {file, name.span()};
    }
  }
  return filling;
}

bool can_fill(const NodeTemplate& node, const Filling& filling) {
  return !(contains(node.id, "{owner}") && filling.owner.empty()) &&
         (!contains(node.id, "{file}") || filling.member.place);
}

// In one pass, so that a name which itself looks like a placeholder stays as it is.
std::string fill(std::string_view text, const Filling& filling) {
  const Place& place = filling.member.place;
  const std::map<std::string_view, std::string_view> values{
      {"{name}", filling.member.name},
      {"{written}", filling.written},
      {"{owner}", filling.owner},
      {"{file}", place ? place.file->path() : std::string_view()}};
  std::string filled;
  while (!text.empty()) {
    const auto key = text.substr(0, text.front() == '{' ? text.find('}') + 1 : 0);
    const std::string_view* value = lookup(values, key);
    filled += value ? *value : text.substr(0, 1);
    text.remove_prefix(value ? key.size() : 1);
  }
  return filled;
}

class Mapper {
 public:
  Mapper(const Docs& docs, GraphBuilder& graph) : docs_(docs), graph_(graph) {}

  void add(const GraphMapping& mapping) {
    StringMap<size_t> counts;
    const Set set = docs_.view<Sets>().of(mapping.set);
    for (const Member& member : set.members) {
      const Filling filling = filling_of(member);
      if (!can_fill(mapping.node, filling) || (mapping.target && !can_fill(*mapping.target, filling))) continue;
      const std::string& id = add_node(mapping.node, filling);
      if (!mapping.target) continue;
      graph_.add_edge(id, add_node(*mapping.target, filling), mapping.relationship, mapping.ordered ? ++counts[id] : 0);
    }
  }

 private:
  const std::string& add_node(const NodeTemplate& node, const Filling& filling) {
    const bool is_member = contains(node.id, "{name}") || contains(node.id, "{written}");
    const Place place = is_member                      ? filling.member.place
                        : contains(node.id, "{owner}") ? filling.owner_place
                        : contains(node.id, "{file}")  ? Place{filling.member.place.file, {}}
                                                       : Place();
    const std::string id = fill(node.id, filling);
    const bool is_new = !graph_.nodes().contains(id);
    const std::string& added = graph_.add_node(id, fill(node.label, filling), node.type, place);
    if (is_new && node.type == "op") {
      tie_to_its_op(added, filling.member);
    } else if (is_new && place && !place.span.empty()) {
      tie_to_its_file(added, place);
    }
    return added;
  }

  // Overloads and spellings of one op meet at the node that its tests and pages lead to.
  void tie_to_its_op(const std::string& id, const Member& member) {
    const OpName op = read_registered_op(member.name);
    if (op.name.empty()) return;
    graph_.add_edge(id, graph_.add_node("op::" + op.packet(), op.packet(), "op", member.place), "overload_of");
  }

  // A node that stands at the name of a class is that class, and so has its bases.
  void tie_to_its_file(const std::string& id, Place place) {
    const File& file = *place.file;
    graph_.add_edge(graph_.add_file(file), id, "defines");
    if (file.language() != Language::python) return;
    const Definition* definition = file.facts(read_definitions).top.member(place.text());
    if (!definition || definition->name_span != place.span) return;
    const std::string module = docs_.code().view<Resolver>().module_of(file);
    graph_.copy_edges(fmt::format("class::{}.{}", module, definition->name), id, "inherits_from");
  }

  const Docs& docs_;
  GraphBuilder& graph_;
};

}  // namespace

void export_mappings(const Docs& docs, GraphBuilder& graph) {
  Mapper mapper(docs, graph);
  for (const GraphMapping& mapping : docs.code().config().policy->graph.mappings) mapper.add(mapping);
}

}  // namespace checkdocs
