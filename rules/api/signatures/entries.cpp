// The signatures of reference entries.
#include "base/regex.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "graph/resolver/additions.h"
#include "graph/word_index.h"
#include "rules/api/signatures/parameter_lists.h"

namespace checkdocs::rules {
namespace {

using Form = ApiEntry::Form;

// The `:param name:` fields of a directive's body, unless its signature has shown the name already.
void judge_fields(const LinkedEntry& linked, const std::vector<Parameter>& written,
                  const std::vector<Signature>& signatures, const PageJudge& judge) {
  static const Regex field(R"((?:param|parameter|arg|argument|keyword) (?:.* )?[*\\]*(\w+))");
  const Document& document = judge.page.document();
  if (has_kind(signatures.front().parameters, Parameter::Kind::star) || signatures.front().definition->is_bound ||
      signatures.front().place.file->path().ends_with(".pyi") || contains(trim(linked.block().argument.view()), '\n')) {
    return;
  }
  for (const Block* list : document.children(linked.block())) {
    for (const Block* item : document.children(*list)) {
      const auto name = item->kind == Block::Kind::item ? field.match(item->name)[1] : "";
      if (name.empty() || find_parameter(written, name) || accepts_keyword(signatures, name)) continue;
      const size_t at = std::min(find_word(judge.page.text().slice(item->span), name), item->span.size());
      const Place place{&judge.page, {item->span.begin + at, item->span.begin + at + name.size()}};
      const Fault fault = no_such_parameter(name, {}, signatures.front(), {});
      judge.ledger.record(place, subject_of(fault, linked.entry->name()),
                          verdict_of(fault, linked.entry->name(), signatures.front()).with_severity(Severity::warning));
    }
  }
}

// A last name may stand for all that is left out: a collective noun, as in `Oven([options])`, or a phrase.
void open_placeholder(std::vector<Parameter>& written, const Signature& signature, const Context& context) {
  if (written.empty()) return;
  Parameter& last = written.back();
  const auto words = name_parts(last.name);
  if (words.empty() || !last.type.empty() || !last.default_value.empty() ||
      find_parameter(signature.parameters, last.name))
    return;
  const auto left_out = std::ranges::count_if(
      signature.parameters, [&](const Parameter& real) { return !find_parameter(written, real.name); });
  const bool is_collective = is_one_of(words.back(), {"options", "opts", "args", "arguments", "kwargs", "kwds", "kw",
                                                      "keywords", "params", "parameters", "settings", "config", "etc"});
  const bool is_phrase = words.size() > 2 && written.size() == 1 && !context.code.view<WordIndex>().is_alive(last.name);
  if (left_out > 1 && (is_collective || is_phrase)) last.kind = Parameter::Kind::star;
}

// Whether an entry that gives no owner is about this symbol, and not a namesake such as a template's function.
bool is_about(const LinkedEntry& linked, const std::vector<Parameter>& written,
              const std::vector<Signature>& signatures, const Context& context) {
  const ApiEntry& entry = *linked.entry;
  const Symbol& symbol = linked.resolution.symbols.front();
  // A class may implement a function of another language, such as SQL.
  if (entry.kind == "function" && symbol.kind == Symbol::Kind::type) return shares_a_name(written, signatures);
  if (linked.is_exact) return true;
  if (symbol.place.file->role() != Role::product || (entry.kind == "function" && symbol.parent)) return false;
  return shares_a_name(written, signatures) ||
         (!contains(entry.name(), '.') && is_distinctive(entry.name(), context)) ||
         (contains(entry.name(), '.') && is_upper(entry.name().front()));
}

// A stub is a second description, and as likely to be the wrong one. So the code behind it must lack the name too.
void doubt_stub(Comparison& comparison, const Context& context) {
  if (!comparison.closest.place.file->path().ends_with(".pyi")) return;
  std::erase_if(comparison.faults, [&](const Fault& fault) {
    return !find_parameter(comparison.closest.parameters, before(fault.parameter, "=")) &&
           context.code.view<WordIndex>().is_alive(fault.parameter);
  });
  for (Fault& fault : comparison.faults) fault.is_mild = true;
}

// Where a decorator or a metaclass may change the signature, it hardly renames a parameter or changes a default.
void keep_plain_faults(Comparison& comparison, const std::vector<Parameter>& written) {
  const Signature& signature = comparison.closest;
  std::erase_if(comparison.faults, [&](const Fault& fault) {
    if (contains(fault.parameter, '=')) return false;
    const auto was_meant = [&](const Parameter& real) {
      return !real.is_variadic() && !find_parameter(written, real.name) && is_alike(fault.parameter, real.name);
    };
    return find_parameter(signature.parameters, fault.parameter) ||
           std::ranges::none_of(signature.parameters, was_meant) ||
           has_string(signature.place.file->text().view(), fault.parameter);
  });
  for (Fault& fault : comparison.faults) fault.is_mild = true;
}

// Each of several signatures for one name may call an argument by what it is in that form.
void allow_other_forms(Comparison& comparison, const LinkedEntry& linked, const Context& context) {
  if (comparison.faults.empty()) return;
  const auto& entries = context.docs.view<ApiReference>().entries_of(*linked.page);
  const auto is_a_form = [&](const LinkedEntry* other) {
    return other->entry->form == Form::directive && other->entry->name() == linked.entry->name() &&
           other->owner == linked.owner;
  };
  if ((&linked != entries.data() && is_a_form(&linked - 1)) || (&linked != &entries.back() && is_a_form(&linked + 1))) {
    std::erase_if(comparison.faults, [&](const Fault& fault) {
      return fault.is_mild && fault.replacement.empty() && is_identifier(fault.parameter) &&
             !find_parameter(comparison.closest.parameters, fault.parameter);
    });
  }
}

void judge_python_signature(const LinkedEntry& linked, const PageJudge& judge) {
  const ApiEntry& entry = *linked.entry;
  auto written = parse_python_parameters(entry.text.view(*entry.argument_range));
  if (!written || entry.kind.starts_with("decorator") || !shows_signature(entry)) return;
  auto signatures = judge.resolver().signatures(linked.resolution);
  const bool is_certain = !signatures.empty();
  if (!is_certain && linked.resolution.symbols.size() == 1 && entry.form != Form::generated) {
    if (auto declared = declared_signature(linked.resolution.symbols.front())) signatures = {std::move(*declared)};
  }
  const bool is_python = linked.resolution.symbols.front().language == Language::python;
  if (signatures.empty() || !is_python) {
    return judge.ledger.record(linked.place(), entry.name(), unknown("we cannot be sure of its parameters"));
  }
  // `class Child(Base)` names bases, not parameters.
  const bool is_class = linked.resolution.symbols.front().kind == Symbol::Kind::type;
  if (is_class && !written->empty() && !written->front().name.empty() && is_upper(written->front().name.front()))
    return;
  if (!is_about(linked, *written, signatures, judge.context)) return;
  open_placeholder(*written, signatures.front(), judge.context);
  shift_spans(*written, 0, entry.argument_range->begin);
  const auto formality = entry.is_marked_up() ? Formality::declaration : Formality::sketch;
  Comparison comparison = compare_python(*written, signatures, formality, judge.resolver());
  if (signatures.size() == 1) compare_result(entry.text.view(), entry.argument_range->end, comparison);
  doubt_stub(comparison, judge.context);
  allow_other_forms(comparison, linked, judge.context);
  if (!is_certain) keep_plain_faults(comparison, *written);
  if (!is_certain && comparison.faults.empty())
    return judge.ledger.record(linked.place(), entry.name(), unknown("we cannot be sure of its parameters"));
  // A signature is written into autodoc's directive because the real one will not do, and may differ on purpose.
  judge.record(comparison, entry.name(), entry.text, entry.name_range,
               linked.is_exact && entry.form == Form::directive);
  if (entry.form == Form::directive && is_certain) judge_fields(linked, *written, signatures, judge);
}

std::optional<std::vector<Parameter>> cpp_parameters_of(const ApiEntry& entry) {
  constexpr std::string_view head = "void f(";
  const std::string source =
      fmt::format("{}{});", head, replace_all(entry.text.view(*entry.argument_range), "\\", " "));
  const Tree tree(Language::cpp, source);
  const Definitions snippet = read_definitions(tree);
  const Definition* function = snippet.top.member("f");
  if (!function || !function->has_parameters || tree.root().has_error()) return std::nullopt;
  auto parameters = function->parameters;
  shift_spans(parameters, head.size(), entry.argument_range->begin);
  return parameters;
}

// Breathe matches the type after `->` too, so it cannot be one that is gone.
bool judge_result_type(const LinkedEntry& linked, const PageJudge& judge) {
  static const Regex result(R"(^\)[\w\s]*->\s*(\w+))");
  const ApiEntry& entry = *linked.entry;
  const auto type = result.find(entry.text.view().substr(entry.argument_range->end))[1];
  const auto& words = judge.context.code.view<WordIndex>();
  if (type.empty() || words.is_alive(type) || !words.is_complete()) return true;
  const Symbol& function = linked.resolution.symbols.front();
  judge.ledger.record({&judge.page, entry.text.source(type)}, type,
                      drifted("`{}`, the result of `{}`, does not exist", type, entry.name())
                          .because(fmt::format("it returns `{}`", function.definition->type), function.place)
                          .fixed_by(fmt::format("Write `{}`", function.definition->type))
                          .with_severity(Severity::warning));
  return false;
}

void judge_cpp_signature(const LinkedEntry& linked, const PageJudge& judge) {
  const ApiEntry& entry = *linked.entry;
  const Symbol& first = linked.resolution.symbols.front();
  const auto written = cpp_parameters_of(entry);
  if (first.kind != Symbol::Kind::function || !written) return;
  if (entry.form == Form::generated && !judge_result_type(linked, judge)) return;
  if (!entry.is_marked_up() &&
      (!names_all(*written) || (!linked.is_exact && !is_distinctive(entry.name(), judge.context))))
    return;
  const auto signatures = cpp_overloads(first, linked.is_exact ? first.name : entry.name(), judge.context);
  if (signatures.empty()) return;
  const auto formality = entry.form == Form::generated   ? Formality::lookup
                         : entry.form == Form::directive ? Formality::declaration
                                                         : Formality::sketch;
  judge.record(compare_cpp(*written, signatures, formality, judge.resolver()), entry.name(), entry.text,
               entry.name_range, linked.is_exact && entry.form == Form::directive);
}

// The type before the name of a field or a function, in a hand-written C++ entry.
void judge_declared_type(const LinkedEntry& linked, const PageJudge& judge) {
  const ApiEntry& entry = *linked.entry;
  const auto& symbols = linked.resolution.symbols;
  const auto written = entry.text.view({0, entry.name_range.begin});
  const auto swapped = [&](const Symbol& one) {
    return one.definition ? swapped_built_in(written, one.definition->type) : "";
  };
  if (symbols.empty() || !linked.is_exact ||
      std::ranges::any_of(symbols, [&](const Symbol& one) { return swapped(one).empty(); }))
    return;
  const std::string& real = symbols.front().definition->type;
  judge.ledger.record(linked.place(), entry.name(),
                      drifted("`{}` is shown with the wrong type", entry.name())
                          .because(fmt::format("the code has `{}`", real), symbols.front().place)
                          .fixed_by(fmt::format("Write `{}`", real))
                          .with_severity(Severity::warning));
}

// The names in autodoc's `:members: a, b`.
void judge_listed_members(const LinkedEntry& linked, const PageJudge& judge) {
  const Excerpt* members = linked.block().option("members");
  if (!members || linked.entry->language != Language::python || linked.resolution.symbols.size() != 1) return;
  const Symbol& owner = linked.resolution.symbols.front();
  for (const auto part : split(members->view(), ",")) {
    const auto name = trim(part);
    if (!is_identifier(name) || is_one_of(name, {"True", "true"})) continue;
    const Resolution member = judge.resolver().member(owner, name);
    Verdict verdict = member.found() ? verified(member.symbols.front().place) : unknown(member.why);
    if (member.absent()) {
      verdict = drifted("`{}` does not exist", name)
                    .because(fmt::format("`{}` has no `{}`", owner.name, name), owner.place)
                    .fixed_by("Correct the name, or take it off the list")
                    .with_severity(Severity::warning);
    }
    judge.ledger.record({&judge.page, members->source(name)}, name, std::move(verdict));
  }
}

}  // namespace

void judge_entries(const PageJudge& judge) {
  const bool is_port = judge.describes_a_port();
  for (const LinkedEntry& linked : judge.context.docs.view<ApiReference>().entries_of(judge.page)) {
    const ApiEntry& entry = *linked.entry;
    const bool has_signature = entry.argument_range && linked.resolution.found();
    if (entry.is_marked_up()) {
      Verdict target = judge_target(linked, judge);
      const bool is_wrong = target.outcome == Verdict::Outcome::drifted;
      if (is_wrong || !has_signature) judge.ledger.record(linked.place(), entry.name(), std::move(target));
      if (is_wrong) continue;
      judge_listed_members(linked, judge);
      if (entry.language == Language::cpp && entry.form == Form::directive) judge_declared_type(linked, judge);
    }
    if (!has_signature || (!entry.is_marked_up() && (is_port || !judge.is_about_the_present(linked.block())))) continue;
    entry.language == Language::cpp ? judge_cpp_signature(linked, judge) : judge_python_signature(linked, judge);
  }
}

}  // namespace checkdocs::rules
