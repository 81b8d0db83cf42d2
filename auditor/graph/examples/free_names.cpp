#include "graph/examples/free_names.h"

#include <fmt/format.h>

#include <span>

#include "base/regex.h"
#include "base/typos.h"
#include "code/literals.h"
#include "graph/examples/example_reader.h"
#include "graph/names/scopes.h"
#include "graph/resolver/modules.h"
#include "graph/word_index.h"

namespace checkdocs {

bool is_python_builtin(std::string_view name) {
  static const Regex builtin(
      "abs|aiter|all|anext|any|ascii|bin|bool|breakpoint|bytearray|bytes|callable|chr|classmethod|compile|complex|"
      "delattr|dict|dir|display|divmod|enumerate|eval|exec|exit|filter|float|format|frozenset|getattr|globals|hasattr|"
      "hash|help|hex|id|input|int|isinstance|issubclass|iter|len|list|locals|map|max|memoryview|min|next|object|oct|"
      "open|ord|pow|print|property|quit|range|repr|reversed|round|set|setattr|slice|sorted|staticmethod|str|sum|super|"
      "tuple|type|vars|zip|Ellipsis|NotImplemented|KeyboardInterrupt|SystemExit|GeneratorExit|Stop(Async)?Iteration|"
      "(Base)?Exception(Group)?|(Deprecation|Future|Runtime|User)?Warning|(Arithmetic|Assertion|Attribute|BrokenPipe|"
      "Connection|EOF|FileExists|FileNotFound|IO|Import|Index|Key|Lookup|Memory|ModuleNotFound|Name|NotImplemented|OS|"
      "Overflow|Permission|Recursion|Runtime|Syntax|Timeout|Type|Unicode(Decode|Encode)?|Value|ZeroDivision)Error|"
      R"(__\w+__|_)");
  return builtin.is_all_of(name);
}

FreeNames::FreeNames(const Docs& docs) : docs_(docs) {
  for (const auto& [name, module] : docs.code().view<PythonModules>().all()) {
    if (!contains(name, '.') && !module.folder.empty()) packages_.push_back(name);
  }
  for (const File* page : docs.pages()) {
    for (const auto& block : page->document().blocks) {
      if (block.kind != Block::Kind::code) continue;
      if (contains(block.text.view(), " import ")) note_imports(*page, block.text);
      note_assignments(block.text.view());
    }
  }
}

void FreeNames::note_imports(const File& page, const Excerpt& code) {
  static const Regex import(R"(\bfrom ([\w.]+) import (\([^)]*\)|[\w, ]+))");
  static const Regex word(R"(\w+)");
  for (const Match& statement : import.find_all(code.view())) {
    for (const Match& name : word.find_all(statement[2])) {
      Imports& imports = imports_[std::string(name[0])];
      if (!imports.first) imports.first = {&page, code.source(name[0])};
      if (!holds(imports.modules, statement[1])) imports.modules.emplace_back(statement[1]);
    }
  }
}

void FreeNames::note_assignments(std::string_view code) {
  for (const auto line : split_lines(code)) {
    const size_t sign = line.find(" = ");
    const auto name = sign == npos ? "" : trim_left(line.substr(0, sign), " \t>.");
    if (!is_identifier(name)) continue;
    const auto value = line.substr(sign + 3);
    const bool is_one_call = contains(value, '(') && !contains(value, ").");
    assigned_[std::string(name)].push_back(is_one_call ? before(value, "(") : "");
  }
}

bool FreeNames::is_our_package(std::string_view name) const {
  const Resolution module = docs_.code().view<Resolver>().import(name);
  return module.found() && std::all_of(module.symbols.begin(), module.symbols.end(), [](const Symbol& symbol) {
           return !symbol.place || symbol.place.file->role() == Role::product;
         });
}

const Meaning& FreeNames::meaning_of(std::string_view name) const {
  return meanings_.get(name, [&] {
    Meaning global = guess_global(name);
    if (!assigned_.contains(name)) return global;
    // An object is often named after the package that it comes from.
    Meaning variable = guess_variable(name);
    return variable.what.found() ? std::move(variable) : Meaning{std::move(global.what), Footing::guessed};
  });
}

Meaning FreeNames::guess_global(std::string_view name) const {
  if (is_python_builtin(name)) return {};
  const auto& resolver = docs_.code().view<Resolver>();
  if (is_our_package(name)) {
    // A lone module's name, such as `config`, is as likely a variable's.
    Resolution package = resolver.import(name);
    const Place place = package.symbols.front().place;
    const bool is_package = place && contains(place.file->path(), "__init__.");
    return {std::move(package), is_package ? Footing::implied : Footing::guessed};
  }
  if (const std::string* module = lookup(docs_.view<Scopes>().aliases(), name)) {
    if (!is_our_package(before(*module, "."))) return {};
    return {resolver.import(*module), after_last(*module, ".") == name ? Footing::guessed : Footing::implied};
  }
  const Imports* imports = lookup(imports_, name);
  if (!imports) return {sole_bearer(docs_.code(), name, Language::python), Footing::guessed};
  Resolution agreed;
  for (const auto& module : imports->modules) {
    Resolution one = member_of_any(resolver, resolver.import(module), name);
    if (!is_all(one, Symbol::Kind::type) && !is_all(one, Symbol::Kind::function)) return {};
    if (agreed.found() && agreed.symbols.front().name != one.symbols.front().name) return {};
    agreed = std::move(one);
  }
  return {std::move(agreed), Footing::guessed};
}

// Nearly all the docs must make it in the same way.
Meaning FreeNames::guess_variable(std::string_view name) const {
  constexpr size_t fewest_assignments = 3;
  auto makers = *lookup(assigned_, name);
  if (makers.size() < fewest_assignments) return {};
  std::ranges::sort(makers, {}, last_name);
  const auto maker = makers[makers.size() / 2];
  const auto agreeing = static_cast<size_t>(std::ranges::count(makers, last_name(maker), last_name));
  if (agreeing * 5 < makers.size() * 4 || !is_identifier(replace_all(maker, ".", "_"))) return {};
  const auto parts = split(maker, ".");
  Resolution type = guess_global(parts.front()).what;
  for (const auto part : std::span(parts).subspan(1)) type = member_of_any(docs_.code().view<Resolver>(), type, part);
  return is_all(type, Symbol::Kind::type) ? Meaning{std::move(type), Footing::guessed, true} : Meaning();
}

bool FreeNames::is_imported_from(std::string_view name, std::string_view module) const {
  const Imports* imports = lookup(imports_, name);
  return imports && !assigned_.contains(name) && holds(imports->modules, module);
}

std::string_view FreeNames::usual_source(std::string_view name) const {
  const Imports* imports = lookup(imports_, name);
  if (!imports || imports->modules.size() > 1) return {};
  const std::string_view module = imports->modules.front();
  const auto top = before(module, ".");
  const auto& resolver = docs_.code().view<Resolver>();
  const bool is_ours = is_our_package(top) && member_of_any(resolver, resolver.import(module), name).found();
  return is_ours || is_standard_module(top) ? module : "";
}

// By its alias, by the end of its name, or with a letter amiss. What our code imports is another project's.
std::string FreeNames::package_meant_by(std::string_view module) const {
  constexpr size_t shortest_mistyped = 6;
  const Codebase& code = docs_.code();
  const auto top = before(module, ".");
  const std::string* alias = lookup(docs_.view<Scopes>().aliases(), top);
  const bool has_path = top != module;
  for (const std::string& name : packages_) {
    const bool is_mistyped = top.size() >= shortest_mistyped && top.front() == name.front() &&
                             top.back() == name.back() && edit_distance(top, name, 1) == 1;
    if (!is_mistyped && !(has_path && ((alias && *alias == name) || name.ends_with(top)))) continue;
    if (!is_our_package(name) || !code.view<Resolver>().import(name + std::string(module.substr(top.size()))).found())
      continue;
    const Regex import(R"((?m)^[ \t]*(from|import) )" + Regex::escape(top) + R"(\b)");
    const auto imports_it = [&](const File* file) {
      return file->language() == Language::python && import.is_in(file->text().view());
    };
    return std::ranges::any_of(code.view<WordIndex>().files_with(top, use::token), imports_it) ? "" : name;
  }
  return {};
}

std::string_view FreeNames::package_of_module(std::string_view name) const {
  const Imports* imports = lookup(imports_, name);
  const auto& resolver = docs_.code().view<Resolver>();
  const auto has_it = [&](const std::string& module) {
    return is_our_package(before(module, ".")) && resolver.import(fmt::format("{}.{}", module, name)).found();
  };
  const bool is_ours = imports && !assigned_.contains(name) && std::ranges::all_of(imports->modules, has_it);
  return is_ours ? imports->modules.front() : std::string_view();
}

Place FreeNames::import_like(std::string_view name) const {
  if (imports_.contains(name) || assigned_.contains(name)) return {};
  Place found;
  for (const auto& [imported, imports] : imports_) {
    if (!is_typo_of(name, imported)) continue;
    if (found) return {};
    found = imports.first;
  }
  return found;
}

}  // namespace checkdocs
