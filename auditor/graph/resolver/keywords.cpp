#include "graph/resolver/keywords.h"

#include <algorithm>
#include <span>

#include "code/decorators.h"
#include "code/literals.h"
#include "graph/resolver/additions.h"
#include "graph/resolver/python_names.h"

namespace checkdocs {
namespace {

// One that does nothing lays out what its overrides take.
bool is_stub(const Definition& function) {
  for (const Node statement : function.node.field("body").children()) {
    const Node first = statement.child(0);
    const bool is_filler =
        statement.is("pass_statement") || statement.is("raise_statement") || first.is("string") || first.is("ellipsis");
    if (!is_filler) return false;
  }
  return true;
}

// Whether this use of `kwargs` only asks for a key that the code spells, or complains of what is left.
bool is_harmless(Node use) {
  const Node parent = use.parent();
  if (parent.is("subscript")) return string_value(parent.field("subscript")).has_value();
  if (parent.is("comparison_operator") && string_value(parent.child(0))) return true;
  if (parent.is("attribute") && is_one_of(parent.field("attribute").text(), {"get", "pop", "setdefault"}))
    return string_value(positional_argument(parent.parent(), 0)).has_value();
  const Node test = use.enclosing("if_statement");
  const Node branch = test.field("consequence");
  return test && test.field("condition").text() == use.text() && use.span().end <= branch.span().end &&
         branch.child(branch.child_count() - 1).is("raise_statement");
}

class KeywordTrace {
 public:
  KeywordTrace(std::string_view keyword, const Codebase& code) : keyword_(keyword), names_(code) {}

  bool may_use(const Symbol& callable) {
    if (!callable.definition || callable.definition->is_bound || !callable.definition->node) return true;
    if (callable.kind == Symbol::Kind::function) return function_may_use(callable, {});
    if (callable.kind != Symbol::Kind::type) return true;
    const Lineage lineage = names_.lineage_of(callable);
    const auto may_intercept = [&](const Lineage::Entry& entry) {
      const Definition* type = entry.type.definition;
      return type && (type->member("__new__") || !type->decorators.empty() || type->is_bound ||
                      (!type->metaclass.empty() && last_name(type->metaclass) != "ABCMeta"));
    };
    return std::ranges::any_of(lineage.entries, may_intercept) || method_may_use(lineage.entries, "__init__");
  }

 private:
  using Classes = std::span<const Lineage::Entry>;

  // The first of these classes that has the method gets the call.
  bool method_may_use(Classes classes, std::string_view name) {
    for (size_t at = 0; at < classes.size(); ++at) {
      if (!classes[at].external.empty() && !is_plain_base(classes[at].external)) return true;
      const auto methods = names_.own_members(classes[at].type, name);
      if (!methods.empty())
        return std::ranges::any_of(methods,
                                   [&](const Symbol& one) { return function_may_use(one, classes.subspan(at + 1)); });
    }
    return true;
  }

  // `bases` are the classes that `super()` reaches, if they are known.
  bool function_may_use(const Symbol& function, Classes bases) {
    constexpr size_t most_functions = 12;
    if (++followed_ > most_functions || function.kind != Symbol::Kind::function) return true;
    const Definition& definition = *function.definition;
    if (definition.is_bound || !definition.node.is("function_definition") || definition.node.has_error() ||
        find_parameter(definition.parameters, keyword_) || decorator_may_use(function)) {
      return true;
    }
    const auto rest = std::ranges::find(definition.parameters, Parameter::Kind::double_star, &Parameter::kind);
    if (rest == definition.parameters.end()) return false;
    const Node body = definition.node.field("body");
    if (is_stub(definition) || has_string(body.text(), keyword_) || contains(body.text(), "locals()")) return true;
    for (const Node use : body.descendants()) {
      if (use.is("identifier") && use.text() == rest->name && !is_harmless(use) && callee_may_use(use, function, bases))
        return true;
    }
    return false;
  }

  bool callee_may_use(Node use, const Symbol& caller, Classes bases) {
    if (!use.parent().is("dictionary_splat") || !use.parent().parent().is("argument_list")) return true;
    const Node callee = use.enclosing("call").field("function");
    if (callee.field("object").text().starts_with("super("))
      return method_may_use(bases, callee.field("attribute").text());
    const std::string name = dotted_name(callee);
    if (name.empty() || find_parameter(caller.definition->parameters, before(name, "."))) return true;
    const Resolution meaning = names_.as_seen_by({.place = caller.place}, name);
    return !meaning.found() || std::ranges::any_of(meaning.symbols, [&](const Symbol& one) { return may_use(one); });
  }

  // A decorator has to spell a keyword that it adds: in its arguments, or in its own file.
  bool decorator_may_use(const Symbol& function) {
    const Definition& definition = *function.definition;
    if (definition.decorators.empty()) return false;
    const Node whole = definition.node.parent();
    const auto head = whole.text().substr(0, definition.node.span().begin - whole.span().begin);
    if (contains(replace_all(head, "-", "_"), keyword_)) return true;
    return std::ranges::any_of(definition.decorators, [&](const std::string& decorator) {
      if (is_transparent_decorator(last_name(decorator))) return false;
      const auto meanings = names_.as_seen_by(function, decorator).symbols;
      return meanings.empty() || std::ranges::any_of(meanings, [&](const Symbol& one) {
               return one.kind != Symbol::Kind::function || find_word(one.place.file->text().view(), keyword_) != npos;
             });
    });
  }

  std::string_view keyword_;
  PythonNames names_;
  size_t followed_ = 0;
};

}  // namespace

bool may_use_keyword(const Symbol& callable, std::string_view keyword, const Codebase& code) {
  return KeywordTrace(keyword, code).may_use(callable);
}

}  // namespace checkdocs
