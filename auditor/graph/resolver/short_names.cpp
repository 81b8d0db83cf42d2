#include "graph/resolver/short_names.h"

#include <fmt/format.h>

#include "graph/resolver/python_names.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr size_t search_limit = 12;

std::vector<const File*> python_files_with(std::string_view word, Uses ways, const Codebase& code) {
  auto files = code.view<WordIndex>().files_with(word, ways);
  std::erase_if(
      files, [](const File* file) { return file->language() != Language::python && !file->path().ends_with(".pyx"); });
  // A package of stubs only repeats another.
  const auto is_copy = [](const File* file) { return contains(file->path(), "-stubs/"); };
  if (!std::ranges::all_of(files, is_copy)) std::erase_if(files, is_copy);
  std::stable_partition(files.begin(), files.end(), [](const File* file) { return file->role() == Role::product; });
  return files;
}

// The index cannot tell a definition in Cython from a use.
std::vector<const File*> python_files_defining(std::string_view word, const Codebase& code) {
  auto files = python_files_with(word, use::definition, code);
  if (!files.empty() && files.front()->role() == Role::product) return files;
  std::ranges::copy_if(python_files_with(word, use::token, code), std::inserter(files, files.begin()),
                       [](const File* file) { return file->language() != Language::python; });
  return files;
}

void add_symbols_named(std::string_view name, const Symbol& holder, std::vector<Symbol>& symbols) {
  for (const Definition& member : holder.definition->members) {
    if (member.kind == Definition::Kind::import || (member.name != name && member.members.empty())) continue;
    Symbol symbol = symbol_of(member, *holder.place.file, holder.name, Language::python);
    if (holder.kind == Symbol::Kind::type) symbol.parent = holder.definition;
    add_symbols_named(name, symbol, symbols);
    if (member.name == name) symbols.push_back(std::move(symbol));
  }
}

void add_bound_symbols(std::string_view name, const Codebase& code, std::vector<Symbol>& symbols) {
  if ((code.view<WordIndex>().uses(name) & use::string) == 0) return;
  PythonNames names(code);
  for (const auto& [path, owner] : code.view<Extensions>().owners()) {
    for (Symbol& symbol : names.own_members(owner.symbol, name)) symbols.push_back(std::move(symbol));
  }
}

struct Owners {
  std::vector<Symbol> symbols;
  bool is_complete = true;
};

Owners owners_named(std::string_view name, const Codebase& code) {
  PythonNames names(code);
  Owners owners;
  for (const PythonModule* module : code.view<PythonModules>().ending_with(name)) {
    owners.is_complete = owners.symbols.size() < 2 * search_limit;
    if (!owners.is_complete) break;
    // Through its package, which knows whether an extension stands behind a stub.
    const auto symbols =
        module->source ? std::vector{names.symbol_of_module(*module)} : names.import(module->name).symbols;
    owners.symbols.insert(owners.symbols.end(), symbols.begin(), symbols.end());
  }
  if (const BoundOwner* extension = code.view<Extensions>().module(name)) owners.symbols.push_back(extension->symbol);
  std::vector<Symbol> symbols;
  add_bound_symbols(name, code, symbols);
  const std::string heading = fmt::format("class {}", name);
  size_t read = 0;
  for (const File* file : python_files_defining(name, code)) {
    if (find_word(file->text().view(), heading) == npos) continue;
    owners.is_complete &= ++read <= search_limit;
    if (read <= search_limit) add_symbols_named(name, names.symbol_of_file(*file), symbols);
  }
  std::copy_if(symbols.begin(), symbols.end(), std::back_inserter(owners.symbols), [](const Symbol& symbol) {
    return symbol.kind == Symbol::Kind::type || symbol.kind == Symbol::Kind::module;
  });
  return owners;
}

// `console.print` may mean an object of a class in the module `console`.
bool may_mean_an_object(const Symbol& module, std::string_view member, const Codebase& code) {
  if (module.kind != Symbol::Kind::module || !module.definition) return false;
  const std::string stem = replace_all(lower(after_last(module.name, ".")), "_", "");
  PythonNames names(code);
  for (const Definition& type : module.definition->members) {
    if (type.kind != Definition::Kind::type && lower(type.name) != stem) continue;
    const Resolution answer = names.follow(names.member(module, type.name), member);
    if (answer.found() || (!answer.absent() && lower(type.name).ends_with(stem))) return true;
  }
  return false;
}

// Not only between the backticks of a docstring, which may be the very claim.
bool is_in_code(std::string_view name, std::string_view text) {
  for (size_t at = find_word(text, name); at != npos; at = find_word(text, name, at + 1)) {
    if (!without_prefix(text.substr(at + name.size()), "()").starts_with('`')) return true;
  }
  return false;
}

std::string why_doubtful(std::string_view name, const Owners& owners, const Resolution& answer, const Codebase& code) {
  const auto first = before(name, ".");
  const auto& symbols = owners.symbols;
  const auto is_product = [&](const Symbol& owner) {
    const bool is_loose_file = owner.kind == Symbol::Kind::module &&
                               !(owner.definition && owner.definition->is_bound) &&
                               !code.view<PythonModules>().is_ours(before(owner.name, "."));
    return owner.place.file->role() == Role::product && !is_loose_file;
  };
  if (!owners.is_complete || std::none_of(symbols.begin(), symbols.end(), is_product) || is_also_foreign(first, code)) {
    return fmt::format("another `{}` may be meant", first);
  }
  const std::string spelled = fmt::format("{}.{}", after_last(answer.owner.name, "."), answer.missing);
  for (const File* file : python_files_with(answer.missing, use::token, code)) {
    if (file->role() != Role::example && is_in_code(spelled, file->text().view()))
      return fmt::format("{} has `{}` too", file->path(), spelled);
  }
  const auto is_object = [&](const Symbol& owner) {
    return may_mean_an_object(owner, before(after(name, "."), "."), code);
  };
  return std::any_of(symbols.begin(), symbols.end(), is_object) ? fmt::format("`{}` may be an object", first) : "";
}

// Whether an import from another project binds the name, or is from a package of that name. The text tells, and parsing
// every file that uses a common word is slow.
bool imports_from_outside(std::string_view text, std::string_view name, PythonNames& names) {
  for (size_t at = find_word(text, "import"); at != npos; at = find_word(text, "import", at + 1)) {
    const auto lead = text.substr(0, at).substr(text.rfind('\n', at) + 1);
    if (!trim(lead).empty() && !trim(lead).starts_with("from ")) continue;
    const auto rest = trim_left(text.substr(at + std::string_view("import").size()), " ");
    for (const auto part : split(rest.starts_with('(') ? before(rest, ")") : before(before(rest, "\n"), "#"), ",")) {
      const auto words = split_words(trim(part, "( \n"));
      if (words.empty()) continue;
      const auto package = before(trim(lead).empty() ? words.front() : trim(after(lead, "from ")), ".");
      if (package != name && before(words.back(), ".") != name) continue;
      if (!package.empty() && !names.import(package).found()) return true;
    }
  }
  return false;
}

}  // namespace

bool is_also_foreign(std::string_view name, const Codebase& code) {
  if (is_standard_module(name)) return true;
  PythonNames names(code);
  const auto files = python_files_with(name, use::token, code);
  return std::ranges::any_of(std::span(files).first(std::min(files.size(), search_limit)),
                             [&](const File* file) { return imports_from_outside(file->text().view(), name, names); });
}

Resolution resolve_by_suffix(std::string_view name, const Codebase& code) {
  const Owners owners = owners_named(before(name, "."), code);
  if (owners.symbols.empty()) return undecided("it is not one of this repository's names");
  Resolution answer = PythonNames(code).follow(found_as(owners.symbols), after(name, "."));
  answer.by_suffix = true;
  const std::string why = answer.absent() ? why_doubtful(name, owners, answer, code) : "";
  return why.empty() ? answer : doubted(std::move(answer), why);
}

std::vector<Symbol> python_classes_named(std::string_view name, const Codebase& code) {
  auto symbols = owners_named(name, code).symbols;
  std::erase_if(symbols, [](const Symbol& symbol) { return symbol.kind != Symbol::Kind::type; });
  return symbols;
}

std::vector<Symbol> python_symbols_named(std::string_view name, const Codebase& code) {
  PythonNames names(code);
  std::vector<Symbol> symbols;
  const auto files = python_files_defining(name, code);
  for (const File* file : std::span(files).first(std::min(files.size(), search_limit))) {
    if (file->role() != Role::product && !symbols.empty()) break;
    add_symbols_named(name, names.symbol_of_file(*file), symbols);
  }
  add_bound_symbols(name, code, symbols);
  for (const PythonModule* module : code.view<PythonModules>().ending_with(name)) {
    if (symbols.empty()) symbols.push_back(names.symbol_of_module(*module));
  }
  return symbols;
}

}  // namespace checkdocs
