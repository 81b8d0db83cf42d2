// A default or a constant that the docs state, and the code gives otherwise.
#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "code/definitions.h"
#include "code/docstrings.h"
#include "graph/names/scopes.h"
#include "graph/project/defaults.h"
#include "graph/project/invocations.h"
#include "graph/project/settings.h"
#include "graph/resolver/additions.h"
#include "graph/word_index.h"
#include "prose/stance.h"
#include "prose/stated_values.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

struct Claim {
  std::string_view name;
  std::string_view value;
  Place place;
  bool is_exact = false;
  bool is_default = true;
  std::string_view callee;  // of a parameter, where a docstring tells
};

// "Enabled" is the value of a switch, unless the switch turns something off.
Value value_of(const Claim& claim) {
  static const Regex negative(R"((?i)(^|[-_.])(no|not|dont|disabled?|skip|without|ignore|hide|suppress)([-_]|$))");
  const std::string word = lower(claim.value);
  if (!is_one_of(word, {"enabled", "disabled"})) return fold_value(claim.value);
  return negative.is_in(claim.name) ? Value() : fold_value(word == "enabled" ? "on" : "off");
}

// Where the code gives several values, the docs may mean any.
Verdict judge(const Claim& claim, const std::string& subject, const KnownValues& known) {
  Value stated = value_of(claim);
  // A word that the same file has in quotes is one of its choices, and no name.
  const bool is_choice = stated.kind == Value::Kind::name && known.front().value.kind == Value::Kind::string &&
                         has_string(known.front().place.file->text().view(), claim.value);
  if (is_choice || (stated.kind == Value::Kind::unknown && claim.value.find_first_of(" ([{<$") == npos))
    stated = {Value::Kind::string, 0, std::string(claim.value)};
  bool differs = claim.is_exact;
  for (const auto& actual : known) {
    const Agreement agreement = compare_values(stated, actual.value);
    if (agreement == Agreement::same) return verified(actual.place);
    differs = differs && agreement == Agreement::different && !actual.may_be_replaced;
  }
  if (!differs) return unknown("the value is computed, or holds only in some cases");
  const std::string actual = known.front().value.spelled();
  return drifted("the docs give `{}`, but the {} is `{}`", subject, claim.is_default ? "default" : "value", actual)
      .because(fmt::format("`{}` gets its value here", claim.name), known.front().place)
      .fixed_by(fmt::format("Write `{}`, or change the code", actual));
}

void record(Ledger& ledger, const Claim& claim, const KnownValues& known) {
  // As in "`SIZE` (`int`)", which gives a type.
  if (known.empty() || is_one_of(claim.value, {"str", "int", "float", "bool", "string", "list", "dict"})) return;
  std::string subject = fmt::format("{}={}", claim.name, trim(claim.value, "\"'"));
  if (!claim.callee.empty()) subject = fmt::format("{}({})", claim.callee, subject);
  ledger.record(claim.place, subject, judge(claim, subject, known));
}

// A flag is that of a program which the page runs.
KnownValues defaults_of_flag(const Context& context, const File& page, std::string_view name) {
  KnownValues values;
  for (const auto& invocation : invocations_of(context.docs, page).all) {
    const Program program = program_of(context.code, invocation);
    if (!program) continue;
    for (const auto& command : program.lines->all) {
      for (const auto& flag : command.flags) {
        if (flag.name == name)
          values.push_back(
              {fold_in_file(context.code, *program.file, flag.default_value.text()), {program.file, flag.span}});
      }
    }
  }
  return values;
}

// A parameter is that of the entry that holds the block, of a callable that the block names, or of its heading.
KnownValues defaults_of_nearby_parameter(const Context& context, const File& page, const Block& block,
                                         std::string_view name) {
  static const Regex callable(R"(^~?([A-Za-z_][\w.:]*)(\(.*)?$)");
  const Document& document = page.document();
  const auto defaults_of = [&](const Block& at, std::string_view text) {
    const auto match = callable.find(before(text, "\n"));
    if (!match || match[1] == name) return KnownValues();
    const auto found = context.code.view<Resolver>().resolve(match[1], context.docs.view<Scopes>().at(page, at));
    return defaults_of_parameter(context.code, found, name);
  };
  KnownValues values;
  const auto gather = [&](const Block& prose) {
    for (const auto& mark : prose.inlines) {
      if (mark.kind != Inline::Kind::code && mark.kind != Inline::Kind::role) continue;
      for (auto& value : defaults_of(prose, mark.target.empty() ? prose.text.view(mark.range) : mark.target.view()))
        values.push_back(std::move(value));
    }
  };
  for (const Block* entry = document.enclosing(block, Block::Kind::directive); entry;
       entry = document.enclosing(*entry, Block::Kind::directive)) {
    if (values = defaults_of(*entry, entry->argument.view()); !values.empty()) return values;
  }
  if (block.kind == Block::Kind::paragraph) gather(block);
  const Block* heading = document.at(block.section);
  if (!values.empty() || !heading) return values;
  gather(*heading);
  return values.empty() ? defaults_of(*heading, heading->text.view()) : values;
}

// A page among scripts is about those: if one has the name, what the code elsewhere gives to it says nothing.
bool is_about_a_neighbour(const Codebase& code, const File& page, std::string_view name, const KnownValues& values) {
  const auto is_near = [&](const File* file) { return is_within(file->path(), folder_of(page.path())); };
  return page.role() == Role::example && std::ranges::any_of(code.view<WordIndex>().files_with(name), is_near) &&
         std::ranges::none_of(values, [&](const KnownValue& one) { return is_near(one.place.file); });
}

KnownValues values_of(const Context& context, const File& page, const StatedValue& stated) {
  const Block& block = page.document().blocks[stated.block];
  const std::string& name = stated.name;
  if (name.starts_with('-')) return defaults_of_flag(context, page, name);
  KnownValues values = defaults_of_variable(context.code, name);
  for (auto& value : defaults_of_cmake_option(context.code, name)) values.push_back(std::move(value));
  if (!values.empty()) return stated.is_default ? values : KnownValues();
  if (is_identifier(name) && stated.is_default && name != upper(name))
    return defaults_of_nearby_parameter(context, page, block, name);
  return values_of_constant(context.code,
                            context.code.view<Resolver>().resolve(name, context.docs.view<Scopes>().at(page, block)));
}

void check_page(const Context& context, const File& page, Ledger& ledger) {
  const Document& document = page.document();
  if (is_record_page(page.path(), document)) return;
  for (const auto& stated : page.facts(read_stated_values).all) {
    if (stance_at(page.facts(read_stances), document, document.blocks[stated.block], stated.offset) != Stance::present)
      continue;
    KnownValues values = values_of(context, page, stated);
    const bool has_no_owner = values.empty() && stated.is_default && stated.is_exact;
    if (has_no_owner) values = rival_defaults_of_setting(context.code, stated.name, stated.value.view());
    if ((has_no_owner || stated.name == upper(stated.name)) &&
        is_about_a_neighbour(context.code, page, stated.name, values))
      continue;
    record(ledger,
           {stated.name, stated.value.view(), {&page, stated.value.source()}, stated.is_exact, stated.is_default},
           values);
  }
}

KnownValues defaults_of_documented(const Codebase& code, const File& file, const Definition& definition,
                                   std::string_view name) {
  const Definition* function = definition.kind == Definition::Kind::type ? definition.member("__init__") : &definition;
  if (!function)
    return file.language() == Language::python ? defaults_of_field(code, file, definition, name) : KnownValues();
  const Parameter* parameter = find_parameter(function->parameters, name);
  if (!parameter || parameter->default_value.empty()) return {};
  return {default_of_parameter(code, file, *function, *parameter)};
}

std::vector<DefaultPhrase> defaults_in(const DocumentedParameter& entry) {
  auto phrases = find_defaults(entry.type);
  for (const auto& phrase : find_defaults(entry.description)) phrases.push_back(phrase);
  std::erase_if(phrases, [&](const auto& one) { return !one.subject.empty() && one.subject != entry.name; });
  return phrases;
}

void check_docstrings(const Codebase& code, const File& file, const Definition& definition, std::string_view owner,
                      Ledger& ledger) {
  for (const auto& member : definition.members) check_docstrings(code, file, member, definition.name, ledger);
  const auto doc = file.text().slice(definition.doc);
  if (!contains(doc, "efault")) return;
  const bool is_doxygen = file.language() == Language::cpp && !definition.is_bound;
  auto entries = is_doxygen ? doxygen_parameters(doc) : docstring_parameters(doc);
  // The attributes of a class with no constructor are its fields.
  if (entries.empty() && !is_doxygen && definition.kind == Definition::Kind::type && !definition.member("__init__"))
    entries = docstring_attributes(doc);
  const std::string_view callee = definition.name == "__init__" ? owner : definition.name;
  for (const auto& entry : entries) {
    for (const auto& phrase : defaults_in(entry)) {
      record(ledger,
             {entry.name, phrase.value, {&file, file.text().span_of(phrase.value)}, phrase.is_exact, true, callee},
             defaults_of_documented(code, file, definition, entry.name));
    }
  }
}

// A search is far cheaper than a parse.
bool may_document_defaults(const File& file) {
  static const Regex phrase(
      R"([Dd]efault(s|ing)?(\s+value)?(\s+(is|to|of)[\s:]|:|\s[-`"'\dTFN])|[(\[,.] ?[Dd]efault ?=|[`"'e]\s+\((the )?default\)|)"
      R"((`|True|False|abled|\d) by default)");
  static const Regex python_list(R"((Args|Arguments|Parameters|Attributes):?\n|:param )");
  static const Regex cpp_list(R"(Args:\n|[@\\]param[^@\\]*[Dd]efault)");
  if (file.role() == Role::vendored || file.role() == Role::test) return false;
  if (file.language() != Language::python && file.language() != Language::cpp) return false;
  const auto text = file.text().view();
  return contains(text, "efault") && (file.language() == Language::python ? python_list : cpp_list).is_in(text) &&
         phrase.is_in(text);
}

void run(const Context& context, Ledger& ledger) {
  context.each_page([&](const File& page) { check_page(context, page, ledger); });
  const auto& files = context.code.files().all();
  parallel_for(files.size(), [&](size_t index) {
    const File& file = *files[index];
    if (context.wants(file) && may_document_defaults(file))
      check_docstrings(context.code, file, file.facts(read_definitions).top, "", ledger);
  });
}

}  // namespace

extern const Rule value_mismatch{.id = "value-mismatch",
                                 .family = "api",
                                 .summary = "A documented default or constant differs from the code's",
                                 .run = run};

}  // namespace checkdocs::rules
