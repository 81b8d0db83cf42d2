// The parameters that docstrings list.
#include "base/parallel.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/cython.h"
#include "code/documented_code.h"
#include "graph/history/history.h"
#include "graph/resolver/additions.h"
#include "graph/resolver/answers.h"
#include "graph/resolver/extensions.h"
#include "graph/resolver/keywords.h"
#include "graph/word_index.h"
#include "rules/api/signatures/claims.h"
#include "rules/api/signatures/other_entries.h"
#include "rules/api/signatures/parameter_lists.h"

namespace checkdocs::rules {
namespace {

std::optional<Symbol> symbol_with_doc(const Symbol& holder, size_t offset) {
  for (const Definition& member : holder.definition->members) {
    if (!member.node.span().contains(offset) || member.kind == Definition::Kind::variable) continue;
    Symbol symbol = symbol_of(member, *holder.place.file, holder.name, Language::python);
    if (holder.kind == Symbol::Kind::type) symbol.parent = holder.definition;
    return member.doc.contains(offset) ? symbol : symbol_with_doc(symbol, offset);
  }
  return std::nullopt;
}

// A function inside another that its caller never gets.
bool is_helper(Node inner, Node outer) {
  const bool is_method = inner.enclosing("class_definition") != outer.enclosing("class_definition");
  if (inner.is("lambda") || is_method || inner.enclosing("function_definition") != outer) return false;
  for (const Node node : outer.descendants()) {
    const bool hands_out = node.is("return_statement") || node.is("yield") || node.is("assignment");
    if (hands_out && find_word(node.text(), inner.field("name").text()) != npos) return false;
  }
  return true;
}

// `_x` is how code marks `x` as unused, and `Q` is how a formula writes `q`.
bool names_parameter(const std::vector<Parameter>& real, std::string_view written) {
  return find_parameter(real, written) || find_parameter(real, fmt::format("_{}", written)) ||
         find_parameter(real, fmt::format("__{}", written)) ||
         (written.size() == 1 && (find_parameter(real, lower(written)) || find_parameter(real, upper(written))));
}

// Whether the name belongs to something inside: the function that this one returns, or a method or field of this class.
bool belongs_to_a_part(const Symbol& symbol, std::string_view name, const Resolver& resolver) {
  // A binding may show `help()` another name than the one that it binds.
  const Definition& definition = *symbol.definition;
  if (definition.is_bound) {
    const auto head = definition.node.text().substr(0, definition.doc.begin - definition.node.span().begin);
    return contains(after_last(head, "\"def "), fmt::format("{}:", name));
  }
  if (symbol.kind == Symbol::Kind::type && resolver.member(symbol, name).found()) return true;
  if (definition.name == "__post_init__") return true;  // it tells of the class's fields
  for (const Node node : symbol.definition->node.descendants()) {
    const bool is_list = node.is("parameters") || node.is("lambda_parameters");
    if (is_list && find_parameter(read_parameters(node), name) && !is_helper(node.parent(), definition.node))
      return true;
  }
  return false;
}

// A program's entry point lists its command line; a metaclass, or a class with no constructor, describes something
// else.
bool lists_something_else(const Symbol& symbol, const Signature& signature) {
  const Definition& definition = *symbol.definition;
  if (symbol.kind == Symbol::Kind::type) return signature.parameters.empty() || definition.name.ends_with("Meta");
  return definition.name == "main" ||
         (signature.parameters.empty() && contains(definition.node.text(), "add_argument("));
}

bool is_abstract(const Definition& definition) {
  if (definition.kind == Definition::Kind::type) return std::ranges::any_of(definition.members, is_abstract);
  return definition.has_decorator("abstractmethod") || contains(definition.node.text(), "raise NotImplementedError");
}

// A property's list may be that of what it returns, and an interface's that of its implementations.
bool is_called_as_declared(const Definition& definition) {
  if (definition.kind == Definition::Kind::type)
    return definition.member("__init__") && definition.metaclass.empty() && !is_abstract(definition);
  return std::ranges::none_of(definition.decorators, [](const std::string& one) { return contains(one, "property"); });
}

// A class of `attrs` with no base takes its fields and nothing else, those with an underscore by their plain names.
bool lacks_field(const Definition& type, std::string_view name) {
  static const Regex attrs(R"((attrs?\.)?(define|frozen|mutable)|attr\.(s|attrs))");
  if (type.decorators.size() != 1 || !attrs.is_all_of(type.decorators.front()) || !type.bases.empty() ||
      type.kind != Definition::Kind::type || type.member("__init__"))
    return false;
  const Definition* hidden = type.member(fmt::format("_{}", name));
  return !type.member(name) && (!hidden || hidden->kind == Definition::Kind::function);
}

// Whether a name that is no parameter may be listed on purpose, if it takes the place of none.
bool is_listed_on_purpose(const DocumentedParameter& entry, const Documented& documented, const Symbol& symbol,
                          const FileJudge& judge) {
  const Definition& definition = *symbol.definition;
  // An interface tells what its implementations may add, and a stub may lag behind the code.
  // So may a class sum up the constructor that it inherits.
  const bool inherits =
      symbol.kind == Symbol::Kind::type && !definition.bases.empty() && !definition.member("__init__");
  if (is_one_of(entry.name, {"args", "kwargs"}) && (inherits || is_abstract(definition))) return true;
  if (judge.file.path().ends_with(".pyi")) return true;
  // A class whose docstring has a result describes a function made of it, which takes what it wraps first.
  const auto doc = judge.file.text().slice(definition.doc);
  return symbol.kind == Symbol::Kind::type && &entry == documented.data() && contains(doc, ":return");
}

// An entry that names none of the parameters, which are all known. False if that is a fault.
bool judge_stray(const DocumentedParameter& entry, const Documented& documented, const Symbol& symbol,
                 const Signature& signature, const FileJudge& judge) {
  const Definition& definition = *symbol.definition;
  const auto text = judge.file.text().view();
  const bool is_class = symbol.kind == Symbol::Kind::type;
  const bool takes_a_place = is_misnamed(entry, documented, signature.parameters);
  if (!takes_a_place && (is_out_of_style(entry, documented, signature.parameters) ||
                         is_listed_on_purpose(entry, documented, symbol, judge)))
    return true;
  // A class may keep an attribute of a parameter's former name. A dataclass's list may be of its fields.
  const bool has_fields = is_class && definition.has_decorator("dataclass");
  const bool is_inside =
      (!is_class || !takes_a_place || has_fields) && belongs_to_a_part(symbol, entry.name, judge.resolver());
  if (is_inside && (!is_class || has_fields || !definition.member("__init__"))) return true;
  const auto body = definition.node ? text.substr(0, definition.node.span().end).substr(definition.doc.end) : "";
  const bool is_doubtful =
      is_inside || (!takes_a_place && is_part_of_an_argument(entry, documented, signature.parameters, body, text));
  const auto written = is_doubtful ? judge.history_of(definition.name, entry) : std::nullopt;
  if (is_doubtful && !written) return true;
  judge.record_fault(definition.name, entry, documented, signature, written);
  return false;
}

// False if we cannot be sure of all its parameters.
bool judge_against(const Symbol& symbol, const Documented& documented, const std::vector<Signature>& signatures,
                   const FileJudge& judge) {
  if (signatures.empty() || std::any_of(signatures.begin(), signatures.end(), is_open) ||
      lists_something_else(symbol, signatures.front())) {
    return false;
  }
  bool agrees = true;
  for (const DocumentedParameter& entry : documented) {
    const bool is_reversed = accepts_keyword(signatures, before(entry.type, ","));  // "int (size): ..."
    const auto has_it = [&](const Signature& one) { return names_parameter(one.parameters, entry.name); };
    if (std::ranges::none_of(signatures, has_it) && !is_remark(entry) && !is_reversed)
      agrees &= judge_stray(entry, documented, symbol, signatures.front(), judge);
  }
  if (agrees) judge.record_all(symbol.definition->name, documented, verified(symbol.place));
  return true;
}

// One docstring of a Python file. The text settles most, and only the rest have the file parsed.
class DocstringJudge {
 public:
  DocstringJudge(const DocumentedCode& code, const FileJudge& judge)
      : code_(code),
        judge_(judge),
        text_(judge.file.text().view()),
        name_(trim(before(before(before(after(code.declaration, " "), "("), ":"), "["))),
        real_(parameters_at_a_glance(code, text_)) {}

  void judge_parameters() const {
    const Documented& documented = code_.parameters;
    judge_repeats(name_, documented, real_, judge_);
    const auto is_listed = [&](const DocumentedParameter& one) {
      return names_parameter(real_, one.name) || is_remark(one);
    };
    if (std::ranges::all_of(documented,
                            [&](const auto& one) { return is_listed(one) || is_in_another_form(one.name); }))
      return judge_.record_all(name_, documented, verified(judge_.place_of(name_)));
    const bool takes_any = has_kind(real_, Parameter::Kind::double_star);
    const auto symbol = takes_any ? std::nullopt : this->symbol();
    if (symbol && symbol->definition->has_decorator("overload")) return;
    if (symbol && judge_against(*symbol, documented, judge_.resolver().signatures(*symbol), judge_)) return;
    bool agrees = true;
    for (const DocumentedParameter& entry : documented) {
      if (!is_listed(entry) && judge_in_open_list(entry, documented)) agrees = false;
    }
    if (agrees) {
      judge_.record_all(name_, documented,
                        takes_any ? verified(judge_.place_of(name_)) : unknown("we cannot be sure of its parameters"));
    }
  }

  void judge_attributes() const {
    const Documented documented = docstring_attributes(code_.comment);
    const auto body = documented.empty() ? "" : body_after(code_, text_);
    for (const DocumentedParameter& entry : documented) {
      if (is_remark(entry.name) || (find_word(body, entry.name) != npos && !was_meant(entry, documented))) continue;
      const auto type = symbol();
      const Resolution member = type ? judge_.resolver().member(*type, entry.name) : Resolution();
      // A class that declares nothing may only lay out what its subclasses have.
      if (member.found() || real_.empty() || (type && is_abstract(*type->definition))) continue;
      // A trailing underscore sets an attribute apart from the parameter on purpose.
      if (!member.absent() && (entry.name.ends_with('_') || !was_meant(entry, documented))) continue;
      judge_.ledger.record(judge_.place_of(entry.name), fmt::format("{}.{}", name_, entry.name),
                           drifted("`{}.{}` does not exist", name_, entry.name)
                               .because(fmt::format("`{}` has no `{}`", name_, entry.name), judge_.place_of(name_))
                               .fixed_by("Name the attribute that is meant, or else remove the entry")
                               .with_severity(Severity::warning));
    }
  }

 private:
  std::optional<Symbol> symbol() const {
    const Symbol module{Symbol::Kind::module,
                        Language::python,
                        judge_.resolver().module_of(judge_.file),
                        {&judge_.file, {}},
                        &judge_.file.facts(read_definitions).top};
    return symbol_with_doc(module, judge_.place_of(code_.comment).span.begin);
  }

  // The implementation's docstring speaks for its overloads too, and for the calls that it shows in place of a bare
  // `arg`.
  bool is_in_another_form(std::string_view parameter) const {
    const auto form = fmt::format(R"({}\([^)]*\b{}\b)", Regex::escape(name_), Regex::escape(parameter));
    const bool has_placeholder = find_parameter(real_, "arg") && contains(code_.comment, fmt::format("{}(", name_));
    return (has_placeholder && Regex(form).is_in(code_.comment)) ||
           (contains(text_, "overload") && Regex(R"(@[\w.]*overload\s+(async\s+)?def )" + form).is_in(text_));
  }

  // What decides the keywords: the decorators, and the function's or constructor's code, or else the class's fields.
  std::string_view keyword_code() const {
    constexpr size_t reach_of_decorators = 400;
    const size_t start = span_in(text_, code_.declaration).begin;
    auto body = body_after(code_, text_);
    if (code_.declaration.starts_with("class") && !contains(body, "def __init__(")) body = before(body, " def ");
    return text_.substr(0, span_in(text_, body).end).substr(start - std::min(start, reach_of_decorators));
  }

  // A name in a string there may be an old keyword that still works.
  bool was_meant(const DocumentedParameter& entry, const Documented& documented) const {
    return is_misnamed(entry, documented, real_) && !has_string(keyword_code(), entry.name);
  }

  // A `*names` with a name of its own wants that name in the one entry that is left for it.
  bool misnames_the_star(const DocumentedParameter& entry, const Documented& documented) const {
    const auto star = std::ranges::find(real_, Parameter::Kind::star, &Parameter::kind);
    const auto is_unlisted = [&](const DocumentedParameter& one) { return !names_parameter(real_, one.name); };
    return star != real_.end() && !contains(star->name, "arg") && !has_kind(real_, Parameter::Kind::double_star) &&
           std::ranges::count_if(documented, is_unlisted) == 1 && !is_alike(entry.name, star->name) &&
           std::ranges::find(documented, star->name, &DocumentedParameter::name) == documented.end();
  }

  // Whether neither `*args`, `**kwargs` nor a decorator can be what takes it.
  bool has_no_taker(const DocumentedParameter& entry, const Documented& documented) const {
    const bool stands_for_the_rest = contains(lower(entry.name), "arg") || entry.name.starts_with("kw") ||
                                     text_.substr(0, judge_.place_of(entry.name).span.begin).ends_with('*');
    if (real_.empty() || stands_for_the_rest || find_parameter(real_, before(entry.type, ",")) ||
        has_string(keyword_code(), entry.name) || is_out_of_style(entry, documented, real_) ||
        is_part_of_an_argument(entry, documented, real_, body_after(code_, text_), text_)) {
      return false;
    }
    if (misnames_the_star(entry, documented)) return true;
    // It may describe a part of `*args`, or all of `**kwargs`, unless their own entry stands above it.
    const Parameter* next = &entry == &documented.back() ? nullptr : find_parameter(real_, (&entry + 1)->name);
    const bool is_before_the_star = next && next->takes_position();
    for (const Parameter& real : real_) {
      const bool may_be_it = (real.kind == Parameter::Kind::star && !is_before_the_star) ||
                             (real.is_variadic() && &entry == &documented.back());
      if (may_be_it && std::ranges::find(documented.data(), &entry, real.name, &DocumentedParameter::name) == &entry)
        return false;
    }
    const auto owner = symbol();
    if (!owner || owner->definition->name == "main" || is_given_as_a_key(entry, documented)) return false;
    return lacks_field(*owner->definition, entry.name) || !may_use_keyword(*owner, entry.name, judge_.context.code) ||
           was_removed(entry, documented);
  }

  // It stands where a writer lists what `**kwargs` may hold, and some code reads or takes such a key. It may get there
  // through an override, or a way that we do not follow.
  bool is_given_as_a_key(const DocumentedParameter& entry, const Documented& documented) const {
    const auto is_named = [&](const DocumentedParameter& one) { return find_parameter(real_, one.name) != nullptr; };
    return has_kind(real_, Parameter::Kind::double_star) &&
           std::none_of(&entry, documented.data() + documented.size(), is_named) &&
           judge_.context.code.view<WordIndex>().is_alive(entry.name);
  }

  // `**name` with a slip in it. Any other name may stand for the rest.
  bool misspells_the_rest(const DocumentedParameter& entry, const Documented& documented) const {
    const auto rest = std::ranges::find(real_, Parameter::Kind::double_star, &Parameter::kind);
    constexpr size_t shortest_name = 8;
    return rest != real_.end() && entry.name.size() >= shortest_name && edit_distance(entry.name, rest->name, 1) == 1 &&
           std::ranges::count(documented, rest->name, &DocumentedParameter::name) == 0;
  }

  // The code of those that are ours.
  std::vector<std::string_view> decorators_of(const Symbol& owner) const {
    std::vector<std::string_view> texts;
    for (const std::string& decorator : owner.definition->decorators) {
      for (const Symbol& one : judge_.resolver().as_seen_by(owner, decorator).symbols) {
        if (one.definition) texts.push_back(one.definition->node.text());
      }
    }
    return texts;
  }

  // A decorator hides the signature, but the entry was written for a parameter that no decorator has taken over.
  std::optional<Commit> left_behind(const DocumentedParameter& entry) const {
    if (real_.empty() || std::ranges::any_of(real_, &Parameter::is_variadic)) return std::nullopt;
    const auto owner = symbol();
    if (!owner || !is_called_as_declared(*owner->definition) || has_string(keyword_code(), entry.name) ||
        contains(before(keyword_code(), code_.declaration), entry.name))
      return std::nullopt;
    const auto spells_it = [&](std::string_view decorator) { return find_word(decorator, entry.name) != npos; };
    return std::ranges::any_of(decorators_of(*owner), spells_it) ? std::nullopt : judge_.history_of(name_, entry);
  }

  // It stands among the named parameters, and no code has it. This file did, or has one like it that is not listed.
  bool was_removed(const DocumentedParameter& entry, const Documented& documented) const {
    const Codebase& code = judge_.context.code;
    if (&entry == &documented.back() || !find_parameter(real_, (&entry + 1)->name) ||
        find_parameter(real_, (&entry + 1)->name)->is_variadic() || code.view<WordIndex>().is_alive(entry.name))
      return false;
    const auto is_its_heir = [&](const Parameter& real) {
      return shared_parts(entry.name, real.name) >= 0.5 &&
             std::ranges::count(documented, real.name, &DocumentedParameter::name) == 0;
    };
    if (std::ranges::any_of(real_, is_its_heir)) return true;
    const auto removal = code.view<History>().removal_of_parameter(entry.name);
    return removal && removal->path == judge_.file.path();
  }

  bool judge_in_open_list(const DocumentedParameter& entry, const Documented& documented) const {
    const bool is_wrong =
        was_meant(entry, documented) || misspells_the_rest(entry, documented) || has_no_taker(entry, documented);
    const auto written = is_wrong ? std::nullopt : left_behind(entry);
    if (!is_wrong && !written) return false;
    const auto owner = symbol();
    const auto pops_it = [&](std::string_view decorator) { return has_string(decorator, entry.name); };
    if (owner && (belongs_to_a_part(*owner, entry.name, judge_.resolver()) ||
                  std::ranges::any_of(decorators_of(*owner), pops_it)))
      return false;
    const Definition stand_in;
    judge_.record_fault(name_, entry, documented, {real_, judge_.place_of(name_), &stand_in}, written);
    return true;
  }

  const DocumentedCode& code_;
  const FileJudge& judge_;
  std::string_view text_;
  std::string_view name_;
  std::vector<Parameter> real_;
};

void judge_python(const FileJudge& judge) {
  for (const DocumentedCode& code : find_docstrings(judge.file.text().view())) {
    const bool lists_attributes = code.declaration.starts_with("class") && contains(code.comment, "Attributes");
    if (code.parameters.empty() && !lists_attributes) continue;
    const DocstringJudge docstring(code, judge);
    if (!code.parameters.empty()) docstring.judge_parameters();
    if (lists_attributes) docstring.judge_attributes();
  }
}

void judge_compiled(const Symbol& function, const std::vector<Signature>& signatures, const FileJudge& judge) {
  const auto documented = docstring_parameters(judge.file.text().slice(function.definition->doc));
  if (documented.empty() || judge_against(function, documented, signatures, judge)) return;
  judge.record_all(function.definition->name, documented, unknown("we cannot be sure of its parameters"));
}

void judge_cython(const Definition& holder, const FileJudge& judge) {
  for (const Definition& member : holder.members) {
    judge_cython(member, judge);
    if (member.doc.empty()) continue;
    const Symbol function = symbol_of(member, judge.file, "", Language::python);
    judge_compiled(function, judge.resolver().signatures(function), judge);
  }
}

void judge_bindings(const Context& context, Ledger& ledger) {
  const auto& resolver = context.code.view<Resolver>();
  for (const auto& [path, owner] : context.code.view<Extensions>().owners()) {
    for (const auto& [file, part] : owner.parts) {
      for (const Definition& member : part->members) {
        if (member.kind != Definition::Kind::function || member.doc.empty()) continue;
        judge_compiled(symbol_of(member, *file, path, Language::python),
                       resolver.signatures(resolver.member(owner.symbol, member.name)), {context, *file, ledger});
      }
    }
  }
}

}  // namespace

void judge_docstrings(const Context& context, Ledger& ledger) {
  const auto& files = context.code.files().all();
  parallel_for(files.size(), [&](size_t index) {
    const File& file = *files[index];
    if (file.role() == Role::vendored || file.role() == Role::test || !context.wants(file)) return;
    // A stub beside Cython is generated from it, docstrings and all.
    const bool is_generated =
        file.path().ends_with(".pyi") && context.code.files().find(file.path().substr(0, file.path().size() - 1) + "x");
    if (file.language() == Language::python && !is_generated) judge_python({context, file, ledger});
    if (file.path().ends_with(".pyx")) judge_cython(read_cython_module(file.text().view()), {context, file, ledger});
    if (file.language() == Language::cpp) judge_doxygen_comments({context, file, ledger});
  });
  judge_bindings(context, ledger);
}

}  // namespace checkdocs::rules
