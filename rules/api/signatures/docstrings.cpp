// The parameters that docstrings and Doxygen comments list.
#include "base/parallel.h"
#include "base/regex.h"
#include "code/documented_code.h"
#include "graph/resolver/answers.h"
#include "graph/resolver/extensions.h"
#include "rules/api/signatures/claims.h"

namespace checkdocs::rules {
namespace {

using Documented = std::vector<DocumentedParameter>;

struct FileJudge {
  const Context& context;
  const File& file;
  Ledger& ledger;

  const Resolver& resolver() const { return context.code.view<Resolver>(); }
  Place place_of(std::string_view part) const { return {&file, file.text().span_of(part)}; }

  void record(std::string_view callee, const DocumentedParameter& parameter, Verdict verdict) const {
    ledger.record(place_of(parameter.name), fmt::format("{}({})", callee, parameter.name), std::move(verdict));
  }
  void record_all(std::string_view callee, const Documented& documented, const Verdict& verdict) const {
    ledger.record(place_of(documented.front().name), callee, verdict);
  }
  void record_fault(std::string_view callee, const DocumentedParameter& parameter, const Documented& documented,
                    const Signature& signature) const {
    std::vector<std::string_view> others;
    others.reserve(documented.size());
    for (const DocumentedParameter& other : documented) others.push_back(other.name);
    const Fault fault = no_such_parameter(parameter.name, {}, signature, others);
    record(callee, parameter, verdict_of(fault, callee, signature).with_severity(Severity::warning));
  }
};

// A remark in the list, such as "Note: ...", has the shape of a parameter.
bool is_remark(std::string_view name) {
  static const Regex word("[A-Z][a-z]{2,}");
  return word.is_all_of(name) || is_one_of(lower(name), {"note", "todo", "none", "default", "warning", "example",
                                                         "returns", "return", "self", "cls", "http", "https", "ctx"});
}

// Whether the `def` line, or that of the class's `__init__`, settles it.
bool agrees_at_a_glance(const DocumentedCode& code, std::string_view text) {
  std::string_view header = code.declaration;
  if (header.starts_with("class")) {
    const auto body = text.substr(static_cast<size_t>(code.comment.end() - text.begin()));
    header = after(before(body.substr(0, 16384), "\nclass "), "def __init__");
  }
  const size_t open = header.find('(');
  const size_t close = open == npos ? npos : closing_bracket(header, open);
  const auto real = close == npos ? std::nullopt : parse_python_parameters(header.substr(open + 1, close - open - 1));
  return real && (has_kind(*real, Parameter::Kind::double_star) ||
                  std::all_of(code.parameters.begin(), code.parameters.end(), [&](const DocumentedParameter& one) {
                    return find_parameter(*real, one.name) || is_remark(one.name);
                  }));
}

std::optional<Symbol> symbol_with_doc(const Symbol& holder, size_t offset) {
  for (const Definition& member : holder.definition->members) {
    if (!member.node.span().contains(offset) || member.kind == Definition::Kind::variable) continue;
    Symbol symbol = symbol_of(member, *holder.place.file, holder.name, Language::python);
    if (holder.kind == Symbol::Kind::type) symbol.parent = holder.definition;
    return member.doc.contains(offset) ? symbol : symbol_with_doc(symbol, offset);
  }
  return std::nullopt;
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
  for (const Node node : symbol.definition->node.descendants()) {
    const bool is_list = node.is("parameters") || node.is("lambda_parameters");
    if (is_list && find_parameter(read_parameters(node), name)) return true;
  }
  return false;
}

// As `x` and `y` do after "point : a pair (x, y)".
bool details_another(const DocumentedParameter& parameter, const Documented& documented) {
  const Regex in_tuple(fmt::format(R"(\((\w+, )+{0}[,)]|\({0}, )", parameter.name));
  return std::any_of(documented.data(), &parameter, [&](const DocumentedParameter& other) {
    return in_tuple.is_in(other.type) || in_tuple.is_in(other.description);
  });
}

// A script's `main` lists its command line; a metaclass, or a class with no constructor, describes something else.
bool lists_something_else(const Symbol& symbol, const Signature& signature) {
  const Definition& definition = *symbol.definition;
  return definition.name == "main" ||
         (symbol.kind == Symbol::Kind::type && (signature.parameters.empty() || definition.name.ends_with("Meta")));
}

bool is_open(const Signature& signature) {
  return std::any_of(signature.parameters.begin(), signature.parameters.end(),
                     [](const Parameter& one) { return one.is_variadic() || one.name.empty(); });
}

void judge_against(const Symbol& symbol, const Documented& documented, const std::vector<Signature>& signatures,
                   const FileJudge& judge) {
  const std::string& name = symbol.definition->name;
  if (signatures.empty() || std::any_of(signatures.begin(), signatures.end(), is_open) ||
      lists_something_else(symbol, signatures.front())) {
    return judge.record_all(name, documented, unknown("we cannot be sure of its parameters"));
  }
  bool agrees = true;
  for (const DocumentedParameter& parameter : documented) {
    const bool is_reversed = accepts_keyword(signatures, before(parameter.type, ","));  // "int (size): ..."
    if (accepts_keyword(signatures, parameter.name) || is_remark(parameter.name) || is_reversed ||
        details_another(parameter, documented) || belongs_to_a_part(symbol, parameter.name, judge.resolver())) {
      continue;
    }
    judge.record_fault(name, parameter, documented, signatures.front());
    agrees = false;
  }
  if (agrees) judge.record_all(name, documented, verified(symbol.place));
}

void judge_python(const FileJudge& judge) {
  const auto text = judge.file.text().view();
  for (const DocumentedCode& code : find_docstrings(text)) {
    if (code.parameters.empty()) continue;
    const auto name = trim(before(before(after(code.declaration, " "), "("), ":"));
    if (agrees_at_a_glance(code, text)) {
      judge.record_all(name, code.parameters, verified(judge.place_of(name)));
      continue;
    }
    const Symbol module{Symbol::Kind::module,
                        Language::python,
                        judge.resolver().module_of(judge.file),
                        {&judge.file, {}},
                        &judge.file.facts(read_definitions).top};
    const auto symbol = symbol_with_doc(module, judge.place_of(code.parameters.front().name).span.begin);
    const bool is_plain = symbol && !symbol->definition->has_decorator("overload");
    if (is_plain) judge_against(*symbol, code.parameters, judge.resolver().signatures(*symbol), judge);
  }
}

void judge_bindings(const Context& context, Ledger& ledger) {
  const auto& resolver = context.code.view<Resolver>();
  for (const auto& [path, owner] : context.code.view<Extensions>().owners()) {
    for (const auto& [file, part] : owner.parts) {
      for (const Definition& member : part->members) {
        const auto documented = docstring_parameters(file->text().slice(member.doc));
        if (member.kind != Definition::Kind::function || documented.empty()) continue;
        judge_against(symbol_of(member, *file, path, Language::python), documented,
                      resolver.signatures(resolver.member(owner.symbol, member.name)), {context, *file, ledger});
      }
    }
  }
}

// Only the one declaration is parsed, as a member, so that a constructor's parses too.
void judge_declaration(const DocumentedCode& code, const FileJudge& judge) {
  constexpr std::string_view head = "struct Holder {\n";
  const bool is_macro = code.declaration.starts_with('#');
  static const Regex initialisers(R"(\)\s*(noexcept\s*)?:\s)");
  const bool initialises = initialisers.is_in(code.declaration);
  const std::string source = fmt::format("{}{}{}\n}};", head, code.declaration,
                                         is_macro      ? ""
                                         : initialises ? "{}"
                                                       : ";");
  const Tree tree(Language::cpp, source);
  const Definitions snippet = read_definitions(tree);
  const Definition* function = &snippet.top;
  while (!function->members.empty()) function = &function->members.back();
  const size_t start = judge.place_of(code.declaration).span.begin;
  const Signature signature{
      function->parameters,
      {&judge.file, {start + function->name_span.begin - head.size(), start + function->name_span.end - head.size()}},
      function};
  if (!function->has_parameters || tree.root().has_error() || is_open(signature)) {
    return judge.record_all(code.parameters.front().name, code.parameters,
                            unknown("we cannot be sure of its parameters"));
  }
  for (const DocumentedParameter& parameter : code.parameters) {
    if (find_word(code.declaration, parameter.name) == npos && !is_remark(parameter.name)) {
      judge.record_fault(function->name, parameter, code.parameters, signature);
    }
  }
}

void judge_cpp(const FileJudge& judge) {
  for (const DocumentedCode& code : find_doxygen_comments(judge.file.text().view())) {
    if (code.parameters.empty()) continue;
    const auto is_declared = [&](const DocumentedParameter& one) {
      return find_word(code.declaration, one.name) != npos;
    };
    if (std::all_of(code.parameters.begin(), code.parameters.end(), is_declared)) {
      judge.record_all(code.parameters.front().name, code.parameters, verified(judge.place_of(code.declaration)));
    } else {
      judge_declaration(code, judge);
    }
  }
}

}  // namespace

void judge_docstrings(const Context& context, Ledger& ledger) {
  const auto& files = context.code.files().all();
  parallel_for(files.size(), [&](size_t index) {
    const File& file = *files[index];
    if (file.role() == Role::vendored || file.role() == Role::test || !context.wants(file)) return;
    if (file.language() == Language::python) judge_python({context, file, ledger});
    if (file.language() == Language::cpp) judge_cpp({context, file, ledger});
  });
  judge_bindings(context, ledger);
}

}  // namespace checkdocs::rules
