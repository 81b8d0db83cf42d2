// Follows the qualified names of C++ examples, and the variables that they declare with one of our classes.
#include "base/regex.h"
#include "code/declarators.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/examples/example_reader.h"
#include "graph/examples/name_tally.h"
#include "graph/names/scopes.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

using Kind = Symbol::Kind;

struct Typed {
  Resolution what;
  Footing footing = Footing::shown;
  bool is_pointer = false;
  BlockId block = no_block;  // that declares it
  std::string lone_class;    // instead of `what`: finding it may take many files, so that waits for a use
};

// Whether a qualified name is being defined, and not used.
bool is_declared_here(Node name) {
  return name.field_name() == "declarator" || (name.field_name() == "name" && name.parent().field("body"));
}

class CppReader : public ExampleReader {
 public:
  CppReader(const Docs& docs, ExampleUses& uses) : docs_(docs), uses_(uses) {}

  void read(const ParsedSnippet& parsed) override {
    // Without a statement or a call it is a list of names, perhaps of those that a macro composes.
    if (parsed.root.text().find_first_of(";({") == npos) return;
    parsed_ = &parsed;
    if (!aliases_) aliases_ = docs_.view<Scopes>().aliases();
    evaluate(parsed.root);
  }

  void finish() override { tally_.add_unbound(docs_, uses_); }

 private:
  const Resolver& resolver() const { return docs_.code().view<Resolver>(); }

  NameTally::Position position_of(Node name) const { return {parsed_->place_of(name.span()), parsed_->block}; }

  // Under `#if`, code may be meant for another version.
  bool asserts(Node node) const {
    return parsed_->asserts(node) && !node.enclosing("preproc_if") && !node.enclosing("preproc_ifdef");
  }

  void note_call(Node callee, Node arguments, const Typed& named) {
    if (arguments.parent().has_error() || arguments.parent().parent().has_error() || !asserts(callee)) return;
    uses_.calls.push_back(parsed_->call_at(callee, arguments, named.what, named.footing));
  }

  // The class of an expression's value, or the functions that it names.
  Typed evaluate(Node node) {
    const auto kind = node.kind();
    if (kind == "identifier") return variable(node);
    if (kind == "type_identifier") {
      tally_.use(node.text(), position_of(node));  // as in `Lock guard(name);`
      if (!is_declared_here(node)) parsed_->note_mistyped(node, docs_.code(), uses_);
    }
    if (kind == "qualified_identifier") return qualified(node);
    if (kind == "field_expression") return member(node);
    if (kind == "call_expression") return call(node);
    if (kind == "namespace_alias_definition") {
      (*aliases_)[std::string(node.field("name").text())] = node.child(1).text();
    } else if (is_one_of(kind, {"declaration", "field_declaration", "parameter_declaration",
                                "optional_parameter_declaration", "for_range_loop"})) {
      declaration(node);
    } else {
      const bool has_scope = is_one_of(kind, {"function_definition", "lambda_expression", "field_declaration_list"});
      if (has_scope) scopes_.emplace_back();
      if (kind == "using_declaration" && contains(node.text(), "namespace ")) used_.emplace_back(node.child(0).text());
      for (const Node child : node.children()) evaluate(child);
      if (has_scope) scopes_.pop_back();
    }
    return {};
  }

  Resolution resolve(const std::string& name) const {
    return resolver().resolve(name, {.language = Language::cpp, .aliases = &*aliases_});
  }

  Typed qualified(Node node) {
    for (Node part = node; part; part = part.field("name")) {
      evaluate(part.field("arguments"));
      evaluate(part.field("scope").field("arguments"));
    }
    const std::string name(without_prefix(without_template_arguments(node.text()), "::"));
    const std::string first(before(name, "::"));
    if (node.has_error() || is_declared_here(node) || !is_identifier(replace_all(name, "::", "_"))) return {};
    const Resolution root = resolve(first);
    const bool is_namespace = aliases_->contains(first) || is_all(root, Kind::name_space);
    if (!is_namespace && uses_.own_names.contains(first)) return {};
    if (!root.found() && !is_namespace) note_capitalised(node, name);
    // A program that opens the namespace itself means its own class, not another program's.
    if (is_example_script(parsed_->file) && uses_.own_members.contains(first) &&
        uses_.own_members.contains(last_name(name)))
      return {};
    // An inner namespace, such as `detail`, may be anyone's.
    const bool is_outermost = aliases_->contains(first) || (is_namespace && root.symbols.front().name == first);
    // Code inside our namespace is a sketch of the library itself, and may be one of a part that is still to be
    // written.
    const bool is_sketch = node.enclosing("namespace_definition").field("name").text().starts_with(first);
    Typed named{resolve(name), is_outermost && !is_sketch ? Footing::shown : Footing::guessed};
    const bool is_plain = node.text() == name;
    note(node, is_plain ? node : last_part(node), named);
    return is_all(named.what, Kind::variable) ? Typed() : named;
  }

  // Our namespace, spelled as the project's name is in prose.
  void note_capitalised(Node node, const std::string& name) {
    const auto first = before(name, "::");
    const std::string meant = lower(first);
    if (meant == first || (docs_.code().view<WordIndex>().uses(first) & use::token) != 0 || node.text() != name) return;
    const Resolution found = resolve(meant + name.substr(first.size()));
    if (!found.found() || !is_all(resolve(meant), Kind::name_space) || !asserts(node)) return;
    uses_.unbound.push_back({UnboundName::Kind::mistyped, parsed_->place_of(node.field("scope").span()),
                             std::string(first), found.symbols.front().place, meant});
  }

  static Node last_part(Node name) {
    while (name.field("name")) name = name.field("name");
    return name;
  }

  void note(Node node, Node shown, const Typed& named) {
    if ((!named.what.found() && named.what.owner.name.empty()) || !asserts(node)) return;
    // With template arguments between its parts, only the last can be pointed at.
    if (named.what.absent() && !contains(shown.text(), named.what.missing)) return;
    uses_.names.push_back({parsed_->place_of(shown.span()), std::string(shown.text()), named.what, named.footing});
  }

  // What a smart pointer's type, or the function that makes one, points to.
  std::optional<Typed> pointee_of(Node name) {
    static const Regex smart(R"((?:std::)?(?:(?:shared|unique)_ptr|make_(?:shared|unique))<[\w: ]+>)");
    if (!smart.is_all_of(name.text())) return std::nullopt;
    const Node specialised = name.is("qualified_identifier") ? name.field("name") : name;
    Typed pointee = class_named(specialised.field("arguments").child(0).field("type"));
    pointee.is_pointer = true;
    return pointee;
  }

  Typed class_named(Node type) {
    if (auto pointee = pointee_of(type)) return std::move(*pointee);
    if (type.is("qualified_identifier")) return qualified(type);
    evaluate(type);
    const std::string name = class_of_type(type.text());
    if (name.empty() || uses_.own_names.contains(name)) return {};
    return {.lone_class = name};
  }

  Resolution lone_class(const std::string& name) const {
    for (const auto& space : used_) {
      if (Resolution found = resolve(space + "::" + name); found.found()) return found;
    }
    return sole_bearer(docs_.code(), name, Language::cpp);
  }

  void declaration(Node node) {
    const Node type = node.field("type");
    const Typed declared = class_named(type);
    for (const Node child : node.children()) {
      if (child.field_name() != "declarator") {
        if (child != type) evaluate(child);
        continue;
      }
      const Typed initial = evaluate(child.is("init_declarator") ? child.field("value") : Node());
      if (child.field("value").is("argument_list") && child.field("declarator").is("identifier") &&
          is_all(declared.what, Kind::type)) {
        note_call(type, child.field("value"), declared);
      }
      if (child.is("function_declarator")) evaluate(child.field("parameters"));
      const Node name = read_declarator(child).name;
      const auto marks = child.text().substr(0, name.span().begin - child.span().begin);
      Typed value = type.is("placeholder_type_specifier") ? initial : declared;
      if (!type.is("placeholder_type_specifier")) value.is_pointer = contains(marks, '*') != declared.is_pointer;
      value.block = parsed_->block;
      const bool is_sure =
          (is_all(value.what, Kind::type) || !value.lone_class.empty()) && !type.has_error() && !child.has_error();
      if (name) tally_.bind(name.text(), position_of(name), NameTally::Binder::variable);
      scopes_.back()[std::string(name.text())] = is_sure ? std::move(value) : Typed();
    }
  }

  // By what the parser could not read. A declaration does not write it as an object.
  bool may_be_declared(std::string_view name) const {
    if (!parsed_->root.has_error()) return false;
    const auto code = parsed_->snippet.code.view();
    for (size_t at = find_word(code, name); at != npos; at = find_word(code, name, at + 1)) {
      const auto rest = code.substr(at + name.size());
      if (!rest.starts_with('.') && !rest.starts_with("->")) return true;
    }
    return false;
  }

  Typed variable(Node node) {
    const auto name = node.text();
    tally_.use(name, position_of(node));
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      const Typed* found = lookup(*scope, name);
      if (!found) continue;
      Typed value = *found;
      if (value.block == parsed_->block) return value;
      value.footing = std::max(value.footing, Footing::carried);
      if (node.parent().is("field_expression") && asserts(node)) tally_.use_borrowed(name, position_of(node));
      return value;
    }
    if (is_one_of(node.parent().kind(), {"field_expression", "argument_list"}) && !may_be_declared(name) &&
        asserts(node))
      tally_.use_free(name, position_of(node));
    if (node.field_name() == "function") parsed_->note_mistyped(node, docs_.code(), uses_);
    return {};
  }

  Typed member(Node node) {
    Typed owner = evaluate(node.field("argument"));
    if (!owner.lone_class.empty()) owner.what = lone_class(owner.lone_class);
    const Node name =
        node.field("field").is("template_method") ? node.field("field").field("name") : node.field("field");
    // On a class, `->` leads to another class.
    const bool is_direct = owner.is_pointer == (node.field("operator").text() == "->");
    if (!name.is("field_identifier") || node.has_error()) return {};
    if (!is_all(owner.what, Kind::type) || !is_direct) {
      parsed_->note_stray_member(name, docs_.code(), uses_);
      return {};
    }
    Typed found{member_of_any(resolver(), owner.what, name.text()), owner.footing};
    note(node, node.field("argument").is("identifier") && name == node.field("field") ? node : name, found);
    return is_all(found.what, Kind::function) ? found : Typed();
  }

  Typed call(Node node) {
    const Node function = node.field("function");
    if (auto pointee = pointee_of(function)) {
      evaluate(node.field("arguments"));
      return std::move(*pointee);
    }
    Typed callee = evaluate(function);
    evaluate(node.field("arguments"));
    if (function.is("identifier")) return {};
    const bool constructs = is_all(callee.what, Kind::type) && function.is("qualified_identifier");
    if (!constructs && !is_all(callee.what, Kind::function)) return {};
    note_call(function, node.field("arguments"), callee);
    if (constructs) return callee;
    const Symbol& first = callee.what.symbols.front();
    const bool has_one_result =
        std::all_of(callee.what.symbols.begin(), callee.what.symbols.end(), [&](const Symbol& one) {
          return one.definition && one.definition->type == first.definition->type && !one.definition->is_template;
        });
    if (!has_one_result) return {};
    return {resolver().type_of(first), callee.footing, contains(first.definition->type, '*')};
  }

  const Docs& docs_;
  ExampleUses& uses_;
  const ParsedSnippet* parsed_ = nullptr;
  std::optional<StringMap<std::string>> aliases_;  // the docs', then the page's
  std::vector<std::string> used_;                  // by `using namespace`
  std::vector<StringMap<Typed>> scopes_{1};
  NameTally tally_;
};

}  // namespace

std::unique_ptr<ExampleReader> cpp_reader(const Docs& docs, ExampleUses& uses) {
  return std::make_unique<CppReader>(docs, uses);
}

}  // namespace checkdocs
