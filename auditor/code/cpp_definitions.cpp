#include <span>

#include "base/strings.h"
#include "code/cpp_macros.h"
#include "code/cpp_namespaces.h"
#include "code/declarators.h"
#include "code/definitions.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

using Kind = Definition::Kind;

bool is_type_specifier(Node node) {
  return is_one_of(node.kind(), {"class_specifier", "struct_specifier", "union_specifier", "enum_specifier"});
}

std::string spelled_name(Node name) {
  const auto text = name.text();
  const size_t keyword = find_word(text, "operator");
  if (keyword == npos) return without_template_arguments(text);
  const auto symbol = name.is("operator_cast") ? before(text.substr(keyword), "(") : text.substr(keyword);
  return without_template_arguments(text.substr(0, keyword)) + join(split_words(symbol), "");
}

// Whether errors lie in a declaration itself. Those in a function's body hide no names.
bool has_broken_head(Node node) {
  if (!node.has_error()) return false;
  for (const Node child : node.children()) {
    if (child.has_error() && child.field_name() != "body" && child.field_name() != "type") return true;
  }
  return false;
}

class Reader {
 public:
  explicit Reader(const Tree& tree)
      : tree_(tree), layout_(find_namespaces(tree.text())), spaces_(layout_.namespaces.size()) {}

  Definitions read() {
    file_.top.node = tree_.root();
    Context context;
    read_children(tree_.root(), context);
    nest_namespaces();
    read_directives();
    return std::move(file_);
  }

 private:
  struct Context {
    Definition* type = nullptr;  // null in a namespace
    bool is_private = false;
    Node wrapper;  // the `template` that the declaration stands in
  };

  // The run of comments that ends on the line above.
  Span comments_before(Node node) const {
    const auto& comments = tree_.comments();
    auto next = std::lower_bound(comments.begin(), comments.end(), Span{node.span().begin, 0});
    Span doc{node.span().begin, node.span().begin};
    for (bool first = true; next != comments.begin(); first = false) {
      const Span comment = *--next;
      const auto gap = tree_.text().substr(comment.end, doc.begin - comment.end);
      if (gap.size() > 200 || gap.find_first_of(";{}#") != npos || std::count(gap.begin(), gap.end(), '\n') > 2) break;
      doc = {comment.begin, first ? comment.end : doc.end};
    }
    return doc.empty() ? Span() : doc;
  }

  Definition make(Kind kind, Node name, Node node, const Context& context) const {
    Definition definition{.kind = kind, .name = spelled_name(name), .name_span = name.span(), .node = node};
    definition.doc = comments_before(context.wrapper ? context.wrapper : node);
    definition.is_private = context.is_private;
    definition.is_template = static_cast<bool>(context.wrapper);
    return definition;
  }

  // `a::b::c` goes into `a` and `b`, which stand for whatever namespaces or classes have those names.
  static void add_member(Definition definition, Definition& owner) {
    Definition* holder = &owner;
    const std::string qualified(without_prefix(definition.name, "::"));
    auto parts = split(qualified, "::");
    definition.name = parts.back();
    parts.pop_back();
    for (const auto part : std::span(parts).first(std::min<size_t>(parts.size(), 16))) {
      holder->members.push_back(
          {.kind = Kind::name_space, .name = std::string(part), .name_span = definition.name_span});
      holder = &holder->members.back();
      holder->is_forward = definition.kind != Kind::name_space;
    }
    holder->members.push_back(std::move(definition));
  }

  Definition& owner_at(Node node, const Context& context) {
    return context.type ? *context.type : spaces_[layout_.namespace_at(node.span().begin)];
  }

  void add(Definition definition, const Context& context) {
    // A syntax error has let it out of its class or function.
    if (!context.type && layout_.is_in_a_body(definition.node.span().begin)) return;
    Definition& owner = owner_at(definition.node, context);
    add_member(std::move(definition), owner);
  }

  void nest_namespaces() {
    for (size_t index = spaces_.size() - 1; index > 0; --index) {
      const auto& found = layout_.namespaces[index];
      Definition& space = spaces_[index];
      space.kind = Kind::name_space;
      space.name = found.name;
      space.name_span = found.name_span;
      space.is_transparent = found.name.empty() || found.is_inline;
      add_member(std::move(space), spaces_[found.parent]);
    }
    file_.top.members = std::move(spaces_.front().members);
    file_.top.star_imports = std::move(spaces_.front().star_imports);
  }

  void mark_unread(Node node, const Context& context, const char* why) {
    file_.unread.push_back(node.span());
    if (context.type) context.type->why_open = why;
  }

  void read_children(Node node, Context& context) {
    for (const Node child : node.children()) {
      if (!is_one_of(child.field_name(), {"condition", "name", "parameters", "value"})) read_item(child, context);
    }
  }

  void read_item(Node node, Context& context) {
    const auto kind = node.kind();
    if (context.type && !layout_.is_in_a_body(node.span().begin)) {
      Context outside;  // an error has let its class swallow it
      return read_item(node, outside);
    }
    if (!context.type && layout_.is_in_a_body(node.span().begin) && layout_.is_in_a_body(node.span().end - 1) &&
        !node.has_error()) {
      return;
    }

    if (kind == "access_specifier") {
      context.is_private = node.text() != "public";
    } else if (kind == "template_declaration") {
      Context inside{context.type, context.is_private, context.wrapper ? context.wrapper : node};
      read_children(node, inside);
    } else if (is_type_specifier(node)) {
      read_type(node, context);
    } else if (is_one_of(kind, {"declaration", "field_declaration", "function_definition", "type_definition"})) {
      read_declaration(node, context);
    } else if (is_one_of(kind, {"alias_declaration", "namespace_alias_definition", "using_declaration"})) {
      read_using(node, context);
    } else if (kind == "enumerator" || kind == "concept_definition") {
      Definition definition =
          make(kind == "enumerator" ? Kind::variable : Kind::type, node.field("name"), node, context);
      definition.value = node.field("value");
      if (kind == "concept_definition") definition.keyword = "concept";
      add(std::move(definition), context);
    } else if (kind == "friend_declaration") {
      file_.unread.push_back(node.span());  // it may declare a function of the namespace around
    } else if (kind.starts_with("preproc_if") || kind.starts_with("preproc_el") || kind == "linkage_specification" ||
               kind == "declaration_list" || kind == "namespace_definition") {
      read_children(node, context);
    } else if (kind == "ERROR" || kind.ends_with("_statement")) {
      if (node.text() != ";") mark_unread(node, context, "it has code that we cannot read");
      if (is_one_of(kind, {"ERROR", "labeled_statement", "compound_statement"})) read_children(node, context);
    } else if (kind == "preproc_include" && context.type) {
      context.type->why_open = "it includes a file";
    }
  }

  void read_type(Node node, const Context& context, Node typedef_name = {}) {
    const Node body = node.field("body");
    Definition type = make(Kind::type, node.field("name") ? node.field("name") : typedef_name, node, context);
    type.keyword = before(node.kind(), "_");
    type.is_forward = !body;
    const auto head = node.text().substr(0, body ? body.span().begin - node.span().begin : npos);
    const bool is_scoped =
        type.keyword != "enum" || find_word(head, "class") != npos || find_word(head, "struct") != npos;
    type.is_transparent = !is_scoped || type.name.empty();
    for (const Node base : node.child_of_kind("base_class_clause").children()) {
      if (!base.is("access_specifier")) type.bases.push_back(without_template_arguments(base.text()));
    }
    Context inside{&type, type.keyword == "class"};
    read_children(body, inside);
    const bool ends_early = !context.type && layout_.is_in_a_body(node.span().end) && body;
    if (has_broken_head(node) || ends_early) mark_unread(node, inside, "it has code that we cannot read");
    add(std::move(type), context);
  }

  void read_using(Node node, const Context& context) {
    if (node.is("using_declaration")) {
      const Node name = node.child(node.child_count() - 1);
      const auto second_word = split_words(node.text().substr(0, 32));
      if (second_word.size() > 1 && is_one_of(second_word[1], {"namespace", "enum"})) {
        owner_at(node, context).star_imports.push_back(spelled_name(name));
        return;
      }
      Definition import = make(Kind::import, name, node, context);
      import.target = import.name;
      import.name = after_last(import.target, "::");
      return add(std::move(import), context);
    }
    const bool is_type = node.is("alias_declaration");
    Definition alias = make(is_type ? Kind::alias : Kind::import, node.field("name"), node, context);
    alias.type = node.field("type").text();
    alias.target = class_of_type(is_type ? alias.type : node.child(1).text());
    add(std::move(alias), context);
  }

  void read_declaration(Node node, const Context& context) {
    const Node type = node.field("type");
    const bool is_typedef = node.is("type_definition");
    if (is_type_specifier(type) && (type.field("body") || !node.field("declarator"))) {
      read_type(type, context, is_typedef ? read_declarator(node.field("declarator")).name : Node());
      if (is_typedef && !type.field("name")) return;
    }
    if (has_broken_head(node)) mark_unread(node, context, "it has code that we cannot read");
    for (const Node child : node.children()) {
      if (child.field_name() == "declarator") read_declared(child, node, context);
    }
    // After an error, a body may have swallowed what follows it.
    if (!context.type && node.has_error()) read_item_list(node.field("body"));
  }

  void read_item_list(Node body) {
    Context outside;
    read_children(body, outside);
  }

  void read_declared(Node declarator, Node node, const Context& context) {
    const auto [name, function] = read_declarator(declarator);
    const Node type = node.field("type");
    const bool is_macro_call =
        (function && !type && is_macro_name(name.text()) && (!context.type || name.text() != context.type->name)) ||
        (declarator.is("parenthesized_declarator") && is_macro_name(type.text()));
    if (is_macro_call) return mark_unread(declarator, context, "a macro may give it members");
    if (!name) return;
    const Kind kind = node.is("type_definition") ? Kind::alias : function ? Kind::function : Kind::variable;
    Definition definition = make(kind, name, node, context);
    const Node trailing = function.child_of_kind("trailing_return_type");
    definition.type = (trailing ? trailing.child(0) : type).text();
    if (kind == Kind::alias && declarator == name) definition.target = class_of_type(definition.type);
    definition.value = declarator.field("value") ? declarator.field("value") : node.field("default_value");
    if (kind == Kind::function) {
      definition.parameters = read_parameters(function.field("parameters"));
      definition.has_parameters = !function.has_error();
    }
    add(std::move(definition), context);
  }

  // Macros and includes know no scope.
  void read_directives() {
    for (const Node node : tree_.root().descendants()) {
      if (node.is("preproc_include")) file_.includes.emplace_back(trim(node.field("path").text(), "<>\""));
      if (!node.is("preproc_def") && !node.is("preproc_function_def")) continue;
      Definition macro = make(Kind::macro, node.field("name"), node, {});
      macro.value = node.field("value");
      macro.has_parameters = node.is("preproc_function_def");
      macro.parameters = read_parameters(node.field("parameters"));
      if (macro.value) file_.unread.push_back({macro.value.span().begin, node.span().end});
      file_.top.members.push_back(std::move(macro));
    }
  }

  const Tree& tree_;
  NamespaceLayout layout_;
  std::vector<Definition> spaces_;  // what each of its namespaces holds
  Definitions file_;
};

}  // namespace

Definitions read_cpp_definitions(const Tree& tree) { return Reader(tree).read(); }

}  // namespace checkdocs
