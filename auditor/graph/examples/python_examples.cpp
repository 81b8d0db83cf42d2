// Runs Python examples in the abstract.
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "code/python_idioms.h"
#include "graph/examples/example_reader.h"
#include "graph/examples/free_names.h"
#include "graph/examples/name_tally.h"
#include "graph/examples/python_values.h"
#include "graph/examples/scope_clues.h"
#include "graph/resolver/modules.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

using Kind = Symbol::Kind;

using Value = PythonValue;

class PythonReader : public ExampleReader {
 public:
  PythonReader(const Docs& docs, const File& file, ExampleUses& uses) : docs_(docs), file_(file), uses_(uses) {}

  void read(const ParsedSnippet& parsed) override {
    parsed_ = &parsed;
    const auto form = parsed.snippet.form;
    const bool may_be_output =
        form != Snippet::Form::prompted && !parsed.is_prose && file_.language() != Language::notebook;
    if (may_be_output && is_printed_object(parsed.root)) return;
    if (form == Snippet::Form::unlabelled && parsed.root.has_error()) {
      forget(parsed.root);
    } else {
      evaluate(parsed.root);
    }
  }

  void finish() override {
    if (!has_foreign_star_) tally_.add_unbound(docs_, uses_);
  }

 private:
  const Resolver& resolver() const { return docs_.code().view<Resolver>(); }
  bool asserts(Node node) const { return parsed_->asserts(node) && !is_guarded(node); }

  NameTally::Position position_of(Node name) const {
    return {parsed_->place_of(name.span()), parsed_->block, function_};
  }

  Value evaluate(Node node) {
    const auto kind = node.kind();
    if (node.has_error() &&
        !is_one_of(kind, {"module", "block", "class_definition", "function_definition", "decorated_definition"})) {
      forget(node);
      return {};
    }
    if (kind == "identifier") return look_up(node);
    if (kind == "attribute") return attribute(node);
    if (kind == "call") return call(node);
    if (kind == "subscript") return subscript(node);
    if (kind == "assignment" || kind == "named_expression") return assignment(node);
    if (is_one_of(kind, {"parenthesized_expression", "await", "type"})) return evaluate(node.child(0));
    if (kind == "keyword_argument") return evaluate(node.field("value"));
    run(node);
    return {};
  }

  void run(Node node) {
    const auto kind = node.kind();
    if (kind == "future_import_statement") return;
    if (kind == "import_statement" || kind == "import_from_statement") {
      import(node);
    } else if (is_one_of(kind, {"function_definition", "class_definition", "lambda"})) {
      definition(node);
    } else if (kind == "for_statement") {
      assign(node.field("left"), item_of(evaluate(node.field("right"))));
      evaluate(node.field("body"));
      evaluate(node.field("alternative"));
    } else if (kind == "as_pattern") {
      const Value value = evaluate(node.child(0));
      assign(node.field("alias").child(0), node.parent().is("with_item") ? entered(resolver(), value) : Value());
    } else if (is_one_of(kind, {"case_pattern", "global_statement", "augmented_assignment"})) {
      evaluate(node.field("right"));
      forget(kind == "augmented_assignment" ? node.field("left") : node);
    } else if (kind == "block" && !is_one_of(node.parent().kind(), {"with_statement", "function_definition"})) {
      branch(node);
    } else {
      // A comprehension's variables are bound after the expression that uses them.
      const bool has_scope = static_cast<bool>(node.child_of_kind("for_in_clause"));
      if (has_scope) scopes_.emplace_back();
      for (const Node child : node.children()) {
        if (child.is("for_in_clause")) assign(child.field("left"), {});
      }
      for (const Node child : node.children()) evaluate(child);
      if (has_scope) scopes_.pop_back();
    }
  }

  Value subscript(Node node) {
    Value series = evaluate(node.field("value"));
    for (const Node index : node.children()) {
      if (index.field_name() != "value") evaluate(index);
    }
    return node.child_of_kind("integer") ? item_of(std::move(series)) : Value();
  }

  // What may or may not run leaves unknown the names that it changes.
  void branch(Node block) {
    scopes_.emplace_back();
    for (const Node statement : block.children()) evaluate(statement);
    auto changed = std::move(scopes_.back());
    scopes_.pop_back();
    if (block.parent().is("class_definition")) return;
    for (auto& [name, value] : changed) {
      const Value* earlier = find(name);
      scopes_.back()[name] = earlier && !earlier->is_same(value) ? Value() : std::move(value);
    }
  }

  void definition(Node node) {
    const Node bases = node.field("superclasses");
    Value base = evaluate(bases.child_count() == 1 ? bases.child(0) : bases);
    const bool is_class = node.is("class_definition");
    base.footing = std::max(base.footing, Footing::implied);
    if (is_class)
      bases_.push_back(base.is_class() && !bases.child(0).is("keyword_argument") ? std::move(base) : Value());
    if (const Node name = node.field("name")) define(name, node);
    scopes_.emplace_back();
    const Span outer = function_;
    if (node.is("function_definition")) function_ = parsed_->place_of(node.span()).span;
    for (const Node parameter : node.field("parameters").children()) {
      evaluate(parameter.field("value"));
      const Node name = parameter.is("identifier") ? parameter : parameter.child(0);
      assign(name, annotated(parameter.field("type")), NameTally::Binder::parameter);
    }
    evaluate(node.field("return_type"));
    evaluate(node.field("body"));
    function_ = outer;
    if (is_class) bases_.pop_back();
    scopes_.pop_back();
  }

  void define(Node name, Node definition) {
    Value value;
    const bool is_member = is_in_class_body(definition);
    auto parameters = is_member ? std::nullopt : plain_parameters(definition);
    if (parameters) value.own = {.parameters = std::move(*parameters), .definition = parsed_->place_of(name.span())};
    const bool is_plain_function = value.own && definition.is("function_definition");
    bind(name, std::move(value), is_member ? NameTally::Binder::member : NameTally::Binder::definition);
    if (is_plain_function) tally_.note_plain_function();
  }

  Value annotated(Node type) {
    Value value = evaluate(type);
    return value.is_class() ? instance_of(std::move(value.what), std::max(value.footing, Footing::declared)) : Value();
  }

  Value assignment(Node node) {
    const bool is_walrus = node.is("named_expression");
    Value value = evaluate(node.field(is_walrus ? "value" : "right"));
    if (Value declared = annotated(node.field("type")); !value) value = std::move(declared);
    const bool is_only_declared = !is_walrus && !node.field("right");
    assign(node.field(is_walrus ? "name" : "left"), value,
           is_only_declared ? NameTally::Binder::definition : NameTally::Binder::variable);
    return value;
  }

  void assign(Node target, const Value& value, NameTally::Binder binder = NameTally::Binder::variable) {
    if (target.is("identifier")) {
      const bool is_field = binder != NameTally::Binder::parameter && is_in_class_body(target);
      bind(target, value, is_field ? NameTally::Binder::member : binder);
    } else if (target.is("attribute")) {
      evaluate(target.field("object"));
    } else if (target.is("subscript")) {
      evaluate(target);
    } else {
      for (const Node part : target.children()) assign(part, {}, NameTally::Binder::parameter);
    }
  }

  void bind(Node name, Value value, NameTally::Binder binder) {
    value.is_member = binder == NameTally::Binder::member;
    value.block = parsed_->block;
    value.section = parsed_->section;
    scopes_.back()[std::string(name.text())] = std::move(value);
    tally_.bind(name.text(), position_of(name), binder);
  }

  // Code that we cannot read may bind any name in it, but is unlikely to rebind a module or a class.
  void forget(Node node) {
    static const Regex word(R"([A-Za-z_]\w*)");
    const bool imports = contains(node.text(), "import ");
    for (const Match& match : word.find_all(node.text())) {
      tally_.use(match[0], position_of(node));
      tally_.bind(match[0], {}, NameTally::Binder::variable);
      const Value* known = find(match[0]);
      const bool stays = known ? !known->is_instance && !imports : docs_.view<FreeNames>().is_our_package(match[0]);
      if (!stays) scopes_.back()[std::string(match[0])] = {};
    }
  }

  // `use` is where it is looked up from.
  const Value* find(std::string_view name, Node use = {}) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      const Value* value = lookup(*scope, name);
      if (value && !(value->is_member && is_in_method(use))) return value;
    }
    return nullptr;
  }

  // Away from its import, a module's plain name, such as `config`, may be the variable of other examples.
  bool may_be_a_variable(std::string_view name) const {
    const auto& names = docs_.view<FreeNames>();
    return names.is_variable(name) && !names.is_our_package(name);
  }

  Value look_up(Node node) {
    const auto name = node.text();
    if (!parsed_->is_prose) tally_.use(name, position_of(node));
    if (const Value* bound = find(name, node)) {
      Value value = *bound;
      if (value.block != parsed_->block && !parsed_->is_prose && node.field_name() == "object" && asserts(node))
        tally_.use_borrowed(name, position_of(node));
      const bool is_far =
          parsed_->is_prose || (value.section != parsed_->section && file_.language() != Language::notebook);
      const bool is_elsewhere = is_far || (value.block != parsed_->block && file_.language() != Language::notebook);
      if (is_elsewhere && is_all(value.what, Kind::module) && may_be_a_variable(name)) return {};
      if (value.is_instance && is_far) value.footing = std::max(value.footing, Footing::carried);
      return value;
    }
    if (uses_.own_names.contains(name) && is_doc(file_.language())) {
      if (!function_.empty() && stars_.empty() && asserts(node)) use_free(node);
      return {};
    }
    for (auto module = stars_.rbegin(); module != stars_.rend(); ++module) {
      if (Resolution member = member_of_any(resolver(), *module, name); member.found()) {
        return has_foreign_star_ || is_python_builtin(name) || is_standard_module(name)
                   ? Value()
                   : value_of(resolver(), std::move(member), Footing::shown);
      }
    }
    if (!parsed_->is_prose && asserts(node) && (is_doc(file_.language()) || !may_be_the_modules(name))) use_free(node);
    const bool is_owner = is_one_of(node.field_name(), {"function", "object"}) || node.parent().is("type");
    return is_owner && !has_foreign_star_ ? free_value(name) : Value();
  }

  void use_free(Node name) {
    const auto at = position_of(name);
    tally_.use_free(name.text(), at);
    if (const auto clue = clue_about(name)) {
      // Without a label it may be another language, in which that is the right word.
      if (clue->kind == UnboundName::Kind::mistyped && parsed_->snippet.form == Snippet::Form::unlabelled) return;
      tally_.suspect(
          {clue->kind, at.place, std::string(name.text()), parsed_->place_of(clue->witness.span()), clue->meant});
    } else if (!has_foreign_star_ && stars_.empty()) {
      parsed_->note_mistyped(name, docs_.code(), uses_);
    }
  }

  bool may_be_the_modules(std::string_view name) const {
    return is_example_script(file_) || (holds(docs_.code().view<WordIndex>().files_with(name, use::token), &file_) &&
                                        !resolver().in_file(file_, name).absent());
  }

  // What its own file defines, in a session or in the docstring of that very thing. Other blocks may be pseudo-code.
  bool is_surely_meant(const Symbol& symbol) const {
    const Snippet& snippet = parsed_->snippet;
    return symbol.place.file == &file_ && symbol.definition &&
           (snippet.form == Snippet::Form::prompted || symbol.definition->node.span().contains(snippet.code.source()));
  }

  Value free_value(std::string_view name) const {
    if (is_example_script(file_)) return {};
    const Meaning& meaning = docs_.view<FreeNames>().meaning_of(name);
    // A doctest sees its module's names, though its author may have meant others, and surely did by the package's
    // alias.
    if (!is_doc(file_.language()) && !is_python_builtin(name) && meaning.footing != Footing::implied) {
      Resolution global = resolver().in_file(file_, name);
      if (is_all(global, Kind::type) || is_all(global, Kind::function)) {
        const Footing footing = is_surely_meant(global.symbols.front()) ? Footing::implied : Footing::guessed;
        return {std::move(global), footing};
      }
    }
    return is_doc(file_.language()) || meaning.footing == Footing::implied
               ? Value{meaning.what, meaning.footing, meaning.is_instance}
               : Value();
  }

  void note(Node at, Span span, std::string written, const Resolution& resolution, Footing footing) {
    if (parsed_->is_prose || resolution.owner.name.empty() == !resolution.found() || !asserts(at)) return;
    uses_.names.push_back({parsed_->place_of(span), std::move(written), resolution, footing});
  }

  // In a class of the example's, `super()` stands for its one base. So does `self`, which may also have what the
  // example does not show.
  Value inherited(Node object, std::string_view member) const {
    if (bases_.empty() || !bases_.back()) return {};
    const Value& base = bases_.back();
    if (object.field("function").text() == "super") return instance_of(base.what, base.footing);
    const bool is_inherited = object.text() == "self" && !uses_.own_names.contains(member);
    return is_inherited ? instance_of(base.what, Footing::guessed) : Value();
  }

  void note_own_attribute(Node node) {
    const Node name = node.field("attribute");
    if (uses_.own_names.contains(name.text()) || (docs_.code().view<WordIndex>().uses(name.text()) & use::definition))
      return;
    const Node meant = attribute_like(node);
    if (!meant || !asserts(node)) return;
    uses_.unbound.push_back({UnboundName::Kind::lookalike, parsed_->place_of(name.span()), std::string(name.text()),
                             parsed_->place_of(meant.span())});
  }

  Value attribute(Node node) {
    const Node object = node.field("object");
    const Node name = node.field("attribute");
    Value owner = evaluate(object);
    if (object.text() == "self") note_own_attribute(node);
    if (Value base = owner ? Value() : inherited(object, name.text())) {
      if (name.text() == "__init__" && object.is("call")) return bases_.back();
      owner = std::move(base);
    }
    if (!owner && !owner.is_foreign && !is_guarded(node)) parsed_->note_stray_member(name, docs_.code(), uses_);
    if (!owner || contains(name.text(), "__")) return {.is_foreign = owner.is_foreign};
    Resolution member = member_of_any(resolver(), owner.what, name.text());
    const std::string dotted = dotted_name(node);
    const Node shown = dotted == node.text() ? node : name;
    note(node, shown.span(), std::string(shown.text()), member, owner.footing);
    Value value = value_of(resolver(), std::move(member), owner.footing);
    value.is_through_class = owner.is_class();
    return value;
  }

  Value call(Node node) {
    const Value callee = evaluate(node.field("function"));
    evaluate(node.field("arguments"));
    if (callee.own && callee.block == parsed_->block) note_own_call(node, *callee.own);
    if (!callee && !callee.is_foreign) note_namesake(node);
    if (!callee || callee.is_instance) return {.is_foreign = callee.is_foreign};
    if (asserts(node)) {
      uses_.calls.push_back(
          parsed_->call_at(node.field("function"), node.field("arguments"), callee.what, callee.footing));
      uses_.calls.back().is_through_class = callee.is_through_class;
      uses_.calls.back().is_sketched = has_free_name(node.field("arguments"));
    }
    return result_of(resolver(), callee, node);
  }

  void note_own_call(Node call, OwnCall own) {
    if (!call.field("function").is("identifier") || !asserts(call)) return;
    CallUse use = parsed_->call_at(call.field("function"), call.field("arguments"), {}, Footing::shown);
    own.place = use.place;
    own.call = std::move(use.call);
    own.call.may_omit |= own.call.arguments.empty() || has_free_name(call.field("arguments"));
    uses_.own_calls.push_back(std::move(own));
  }

  bool has_free_name(Node arguments) const {
    for (const Node argument : arguments.children()) {
      if (argument.field("value").is("ellipsis")) return true;
      if (argument.is("identifier") && !find(argument.text()) && argument.text() != "__name__") return true;
    }
    return false;
  }

  void note_namesake(Node call) {
    const Node function = call.field("function");
    const Node arguments = call.field("arguments");
    const auto name = function.field("attribute").text();
    if (!is_doc(file_.language()) || !arguments.child_of_kind("keyword_argument") || name_parts(name).size() < 2 ||
        uses_.own_members.contains(name) || !docs_.code().view<WordIndex>().is_alive(name)) {
      return;
    }
    Resolution methods = resolver().resolve(name, {.language = Language::python});
    if (is_all(methods, Kind::function) && methods.symbols.front().parent && asserts(call)) {
      uses_.calls.push_back(parsed_->call_at(function, arguments, std::move(methods), Footing::namesake));
    }
  }

  void note_foreign_import(Node path) {
    if (auto ours = docs_.view<FreeNames>().package_meant_by(path.text()); !ours.empty()) {
      uses_.stray_imports.push_back({parsed_->place_of(path.span()), std::move(ours)});
    } else if (!docs_.code().view<WordIndex>().is_alive(path.child(0).text())) {
      uses_.packages.push_back(parsed_->place_of(path.child(0).span()));
    }
  }

  // A script's own folder comes first on its path.
  Resolution module_at(Node path) {
    const auto top = before(path.text(), ".");
    const std::string beside = join_path(folder_of(file_.path()), top);
    const bool is_beside =
        file_.role() == Role::example && (docs_.files().exists(beside) || docs_.files().exists(beside + ".py"));
    if (top.empty() || is_beside) return {};
    if (!docs_.view<FreeNames>().is_our_package(top)) {
      if (!is_standard_module(top) && asserts(path)) note_foreign_import(path);
      return {};
    }
    Resolution module = resolver().import(path.text());
    note(path, path.span(), std::string(path.text()), module, Footing::shown);
    return module.found() ? module : Resolution();
  }

  void import(Node statement) {
    const Node from = statement.field("module_name");
    const Resolution source = from ? module_at(from) : Resolution();
    if (statement.child_of_kind("wildcard_import")) {
      has_foreign_star_ |= !source.found();
      if (source.found()) stars_.push_back(source);
    }
    for (const Node item : statement.children()) {
      if (item.field_name() != "name") continue;
      const Node alias = item.field("alias");
      const Node path = alias ? item.field("name") : item;
      Resolution found = from ? member_of_any(resolver(), source, path.text()) : module_at(path);
      if (from) note(path, path.span(), std::string(path.text()), found, Footing::shown);
      const bool is_there = !found.absent();
      if (!from && !alias && found.found()) found = resolver().import(path.child(0).text());
      const Resolution aliased = !from && alias ? found : Resolution();
      Value value = value_of(resolver(), std::move(found), Footing::shown);
      value.is_foreign = !value && !docs_.view<FreeNames>().is_our_package(before((from ? from : path).text(), "."));
      bind(alias ? alias : path.child(0), std::move(value), NameTally::Binder::import);
      if (from && is_there && !alias) tally_.note_import(path.text(), from.text(), source);
      if (aliased.found()) tally_.note_import(alias.text(), path.text(), aliased);
    }
  }

  const Docs& docs_;
  const File& file_;
  ExampleUses& uses_;
  const ParsedSnippet* parsed_ = nullptr;
  std::vector<StringMap<Value>> scopes_{1};
  std::vector<Resolution> stars_;  // our modules, of which the page imports everything
  std::vector<Value> bases_;       // of each class around, if it has just one and that is ours
  bool has_foreign_star_ = false;
  Span function_;  // of the file
  NameTally tally_;
};

}  // namespace

std::unique_ptr<ExampleReader> python_reader(const Docs& docs, const File& file, ExampleUses& uses) {
  return std::make_unique<PythonReader>(docs, file, uses);
}

}  // namespace checkdocs
