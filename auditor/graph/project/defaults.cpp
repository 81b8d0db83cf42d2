#include "graph/project/defaults.h"

#include "base/regex.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/project/cmake.h"
#include "graph/project/environment.h"

namespace checkdocs {
namespace {

// What a variable is initialised with, or what a macro stands for.
std::string_view initial_text(const Symbol& symbol) {
  if (!symbol.definition) return {};
  if (symbol.kind == Symbol::Kind::macro)
    return before(before(symbol.definition->node.field("value").text(), "//"), "/*");
  return symbol.kind == Symbol::Kind::variable && !symbol.definition->is_instance ? symbol.definition->value.text()
                                                                                  : "";
}

// `steps` bounds the work on constants that are defined by each other.
Value fold(const Codebase& code, const File& file, std::string_view expression, size_t& steps) {
  return fold_value(expression, [&](std::string_view name) -> Value {
    // A member of an enumeration is known by its name.
    if (steps == 0 || !is_identifier(name)) return {};
    --steps;
    const Resolution found = code.view<Resolver>().in_file(file, name);
    if (!found.found() || found.symbols.size() != 1 || !found.symbols.front().place) return {};
    return fold(code, *found.symbols.front().place.file, initial_text(found.symbols.front()), steps);
  });
}

bool looks_unset(const Value& value) {
  const Value plain = value.kind == Value::Kind::string ? fold_value(value.text) : value;
  return plain.kind == Value::Kind::number && (plain.number == 0 || plain.number == -1);
}

// Whether a function gives a parameter another value when it has none of use.
bool replaces(const Definition& function, std::string_view name) {
  const Regex assignment(R"((?m)^\s*)" + Regex::escape(name) + R"(\s*=[^=][^\n]*[^,\n]$|\b)" + Regex::escape(name) +
                         R"( or\b|\bif (not )?)" + Regex::escape(name) + R"(\b)");
  return assignment.is_in(function.node.text());
}

}  // namespace

Value fold_in_file(const Codebase& code, const File& file, std::string_view expression) {
  size_t steps = 16;
  return fold(code, file, expression, steps);
}

KnownValues defaults_of_variable(const Codebase& code, std::string_view name) {
  KnownValues values;
  const auto reads = code.view<Environment>().reads_of(name);
  for (const auto& read : reads) {
    const File& file = *read.place.file;
    // A test's default says nothing of the product's.
    if (!read.fallback || file.role() != reads.front().place.file->role()) continue;
    const bool is_bare = file.language() == Language::shell && read.fallback->find_first_of("$\"'") == npos;
    Value value = is_bare ? Value{Value::Kind::string, 0, *read.fallback} : fold_in_file(code, file, *read.fallback);
    const bool is_sentinel = looks_unset(value) && contains(*read.fallback, "-1");
    values.push_back({std::move(value), read.place, is_sentinel});
  }
  return values;
}

KnownValues defaults_of_cmake_option(const Codebase& code, std::string_view name) {
  KnownValues values;
  for (const auto& option : code.view<CMakeFacts>().options()) {
    if (option.name != name) continue;
    Value value = fold_value(option.value);
    if (value.kind != Value::Kind::boolean && !contains(option.value, '$'))
      value = {Value::Kind::string, 0, option.value};
    values.push_back({std::move(value), option.place});
  }
  // A second build system may have an option of that name, with a default of its own.
  for (const auto* path : {"meson.options", "meson_options.txt"}) {
    const File* file = values.empty() ? nullptr : code.files().find(path);
    if (file && find_word(file->text().view(), name) != npos) values.push_back({{}, {file, {}}});
  }
  return values;
}

KnownValue default_of_parameter(const Codebase& code, const File& file, const Definition& function,
                                const Parameter& parameter) {
  KnownValue known{fold_in_file(code, file, parameter.default_value), {&file, parameter.span}};
  known.may_be_replaced = looks_unset(known.value) && replaces(function, parameter.name);
  return known;
}

KnownValues defaults_of_field(const Codebase& code, const File& file, const Definition& type, std::string_view name) {
  const Definition* field = type.member(name);
  if (!field || field->kind != Definition::Kind::variable || field->is_instance || field->type.empty()) return {};
  const Node value = field->value.is("call") ? keyword_argument(field->value, "default") : field->value;
  if (!value) return {};
  KnownValue known{fold_in_file(code, file, value.text()), {&file, field->name_span}};
  known.may_be_replaced = looks_unset(known.value) && contains(type.node.text(), "self." + field->name + " = ");
  return {std::move(known)};
}

KnownValues defaults_of_parameter(const Codebase& code, const Resolution& callable, std::string_view name) {
  KnownValues values;
  for (const auto& signature : code.view<Resolver>().signatures(callable)) {
    const Parameter* parameter = find_parameter(signature.parameters, name);
    if (!parameter || !signature.definition || !signature.place) continue;
    values.push_back(default_of_parameter(code, *signature.place.file, *signature.definition, *parameter));
    // An inherited field's span is one of its own file.
    if (parameter->span.end > signature.place.file->text().view().size() || values.back().place.text() != name)
      values.back().place = signature.place;
  }
  return values;
}

KnownValues values_of_constant(const Codebase& code, const Resolution& constant) {
  KnownValues values;
  for (const auto& symbol : constant.symbols) {
    if (!symbol.place || symbol.place.file->role() != Role::product) continue;
    values.push_back({fold_in_file(code, *symbol.place.file, initial_text(symbol)), symbol.place});
  }
  return values;
}

}  // namespace checkdocs
