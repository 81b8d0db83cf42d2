// PythonNames: imports, and the members of modules.
#include <fmt/format.h>

#include "base/path.h"
#include "base/regex.h"
#include "code/cython.h"
#include "graph/resolver/additions.h"
#include "graph/resolver/python_names.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr Language python = Language::python;
constexpr size_t most_rebindings = 32;  // of one name; overloads all count

bool is_whole_file(const Symbol& module) { return module.definition && module.definition->name.empty(); }

struct CythonModule {
  Definition top;
};

CythonModule read_cython(const File& file) { return {read_cython_module(file.text().view())}; }

const Definition& top_of(const File& file) {
  return file.path().ends_with(".pyx") ? file.facts(read_cython).top : file.facts(read_definitions).top;
}

// Other distributions may add to a package that has no `__init__.py`, and lies in none that has.
bool is_namespace(const PythonModule& package, const PythonModules& modules) {
  for (std::string_view name = package.name; !name.empty(); name = before_last(name, ".")) {
    if (modules.find(name)->file()) return false;
  }
  return true;
}

// A macro can make a string of its argument, and bind that.
bool is_argument_of_macro(std::string_view name, const File& file) {
  const auto text = file.text().view();
  return find_word(text, name) != npos &&
         Regex(fmt::format(R"((?m)^\s*[A-Z][A-Z0-9_]+\(([\w ,]*[ ,])?{}[,)])", Regex::escape(name))).is_in(text);
}

// It puts another module under its own name, which it spells out or takes from the import system.
bool replaces_itself(const Symbol& module) {
  const auto text = module.place.file->text().view();
  if (!contains(text, "sys.modules")) return false;
  return Regex(
             fmt::format(R"(sys\.modules(\[[^\n]*(["']{}["']|__package__\]|__spec__\.name\])[^\n=]* =[^=]|\.update\())",
                         Regex::escape(module.name)))
      .is_in(text);
}

bool is_in_compiled_source(std::string_view name, const Codebase& code) {
  return std::ranges::any_of(code.view<WordIndex>().files_with(name), [](const File* file) {
    return is_one_of(suffix_of(file->path()), {".pyx", ".pxd", ".pxi", ".rs", ".c"});
  });
}

}  // namespace

bool is_star_exported(const Symbol& module, std::string_view name) {
  if (!is_whole_file(module) || !module.definition->node) return !name.starts_with('_');
  const Definitions& file = module.place.file->facts(read_definitions);
  if (file.exported && holds(*file.exported, name)) return true;
  return file.exported ? file.exports_are_computed : !name.starts_with('_');
}

Symbol PythonNames::symbol_of_module(const PythonModule& module) const {
  return {.kind = Symbol::Kind::module,
          .name = module.name,
          .place = {module.first_file, {}},
          .definition = module.file() ? &top_of(*module.file()) : nullptr};
}

Symbol PythonNames::symbol_of_file(const File& file) const {
  const PythonModule* module = modules_.of(file);
  return {.kind = Symbol::Kind::module,
          .name = module ? module->name : std::string(stem_of(file.path())),
          .place = {&file, {}},
          .definition = &top_of(file)};
}

const BoundOwner* PythonNames::bound_owner(const Symbol& symbol) const {
  return symbol.definition && symbol.definition->is_bound ? extensions().owner(*symbol.definition) : nullptr;
}

Resolution PythonNames::top_level(std::string_view name) {
  if (is_standard_module(name)) return undecided("it is in the standard library");
  const PythonModule* module = modules_.find(name);
  if (module && module->source) return found_as({symbol_of_module(*module)});
  const BoundOwner* extension = extensions().module(name);
  if (extension && extension->symbol.name == name) return found_as({extension->symbol});
  if (module) return found_as({symbol_of_module(*module)});
  return undecided(fmt::format("`{}` is not one of this repository's packages", name));
}

Resolution PythonNames::submodule(const Symbol& package, std::string_view name) {
  if (bound_owner(package)) return member(package, name);
  const PythonModule* parent = modules_.find(package.name);
  const PythonModule* module = modules_.find(qualify(package.name, name, python));
  if (module && (module->source || module->is_compiled)) return found_as({symbol_of_module(*module)});
  if (!parent || parent->folder.empty()) return absent_from(package, name);
  const BoundOwner* extension = extensions().module(name);
  if (extension) return found_as({extension->symbol});
  const bool is_stale_stub =
      module && module->stub && extensions().are_all_named() && !code_.view<WordIndex>().is_alive(name);
  if (module && !is_stale_stub) return found_as({symbol_of_module(*module)});
  if (may_be_built(*parent, name, code_)) return open_owner(package, name, "the build may add this module");
  if (is_namespace(*parent, modules_)) return open_owner(package, name, "it is a namespace package");
  return absent_from(package, name);
}

Resolution PythonNames::import(std::string_view name) {
  for (const ModuleAlias& alias : code_.config().modules) {
    if (name == alias.name || name.starts_with(alias.name + ".")) return absolute(name);
  }
  const auto parts = split(name, ".");
  const auto step = [&](const Symbol& package, std::string_view part) {
    Resolution module = submodule(package, part);
    if (!module.absent()) return module;
    // A package may put other things into `sys.modules`.
    Resolution attribute = member(package, part);
    const bool is_module = attribute.found() && attribute.symbols.front().kind == Symbol::Kind::module;
    const bool is_dynamic = package.definition && contains(package.place.file->text().view(), "sys.modules[");
    if (is_dynamic) return open_owner(package, part, "it writes to `sys.modules`");
    return attribute.found() && !is_module ? module : attribute;
  };
  Resolution answer = walk(top_level(parts.front()), std::span(parts).subspan(1), step);
  if (modules_.is_ours(parts.front()) || !modules_.find(parts.front())) return answer;
  return doubted(std::move(answer), "another package may have that name");
}

Resolution PythonNames::import_from(const File& file, std::string_view name) {
  const size_t dots = std::min(name.find_first_not_of('.'), name.size());
  const PythonModule* importer = modules_.of(file);
  std::string_view package = importer ? std::string_view(importer->name) : "";
  if (stem_of(file.path()) != "__init__") package = before_last(package, ".");
  if (dots == 0) {
    // A script sees the modules beside it.
    const PythonModule* folder = modules_.find(package);
    const PythonModule* sibling = modules_.find(qualify(package, name, python));
    const bool is_script = folder && !folder->file() && !modules_.find(before(package, "."))->file();
    if (!is_script || !sibling || !sibling->file() || sibling == importer || modules_.is_ours(before(name, "."))) {
      return import(name);
    }
    return found_as({symbol_of_module(*sibling)});
  }
  for (size_t level = 1; level < dots; ++level) package = before_last(package, ".");
  const PythonModule* base = modules_.find(package);
  if (!base) return undecided("the import leaves its package");
  return walk(found_as({symbol_of_module(*base)}),
              dots == name.size() ? split_words("") : split(name.substr(dots), "."),
              [&](const Symbol& owner, std::string_view part) { return submodule(owner, part); });
}

std::vector<Symbol> PythonNames::targets_of_alias(const Symbol& owner) {
  std::vector<Symbol> targets;
  for (const ModuleAlias& alias : code_.config().modules) {
    const Trail::Step step(trail_, &alias, "");
    if (alias.name != owner.name || step.is_blocked()) continue;
    for (const std::string& target : alias.targets) {
      for (const Symbol& symbol : absolute(target).symbols) {
        if (symbol.kind == Symbol::Kind::module && symbol.name != alias.name) targets.push_back(symbol);
        if (symbol.kind != Symbol::Kind::function) continue;
        for (const Definition& module : symbol.definition->members) {
          targets.push_back(symbol_of(module, *symbol.place.file, symbol.name, python));
        }
      }
    }
  }
  return targets;
}

Resolution PythonNames::absolute(std::string_view name) {
  for (const ModuleAlias& alias : code_.config().modules) {
    if (name != alias.name && !name.starts_with(alias.name + ".")) continue;
    auto targets = targets_of_alias({.name = alias.name});
    if (targets.empty()) continue;
    targets.front().name = alias.name;
    return follow(found_as({targets.front()}), name.substr(std::min(name.size(), alias.name.size() + 1)));
  }
  const auto first = before(name, ".");
  Resolution answer = follow(top_level(first), after(name, "."));
  if (modules_.is_ours(first) || !modules_.find(first)) return answer;
  return doubted(std::move(answer), "another package may have that name");
}

Resolution PythonNames::follow(Resolution start, std::string_view dotted) {
  if (dotted.empty()) return start;
  return walk(std::move(start), split(dotted, "."),
              [&](const Symbol& owner, std::string_view part) { return member(owner, part); });
}

// What an import or a plain `a = b` stands for; itself, if that is not ours.
std::vector<Symbol> PythonNames::meaning_of(Symbol symbol) {
  const Definition& definition = *symbol.definition;
  const Trail::Step step(trail_, &definition, "");
  Resolution meaning;
  if (step.is_blocked()) return {std::move(symbol)};
  if (definition.kind == Definition::Kind::import && definition.node.is("import_statement")) {
    meaning = import_from(*symbol.place.file, definition.target);
  } else if (definition.kind == Definition::Kind::import) {
    const std::string_view target = definition.target;
    const auto name = after_last(target, ".");
    auto source = without_suffix(target, name);
    if (!trim(source, ".").empty()) source.remove_suffix(1);
    meaning = follow(import_from(*symbol.place.file, source), name);
  } else if (const std::string other = dotted_name(definition.value);
             !other.empty() && !definition.is_instance && !definition.is_bound && definition.type.empty()) {
    meaning = as_seen_by(symbol, other);
    std::erase_if(meaning.symbols, [](const Symbol& one) { return one.kind == Symbol::Kind::variable; });
    for (Symbol& function : meaning.symbols) {
      if (function.kind == Symbol::Kind::function && symbol.parent) function.parent = symbol.parent;  // now a method
    }
  }
  // In `from . import x`, the import finds itself beside the submodule.
  std::erase_if(meaning.symbols, [&](const Symbol& one) { return one.definition == &definition; });
  if (meaning.symbols.empty()) return {std::move(symbol)};
  return std::move(meaning.symbols);
}

std::vector<Symbol> PythonNames::own_members(const Symbol& owner, std::string_view name) {
  std::vector<Symbol> symbols;
  if (!owner.definition) return symbols;
  const BoundOwner* bound = bound_owner(owner);
  const std::vector<BoundOwner::Part> single{{owner.place.file, owner.definition}};
  for (const auto& [file, holder] : bound ? bound->parts : single) {
    for (const Definition& member : holder->members) {
      const Definition* match = member.name == name ? &member : member.is_transparent ? member.member(name) : nullptr;
      if (!match || (symbols.size() >= most_rebindings && match->kind != Definition::Kind::function)) continue;
      Symbol symbol = symbol_of(*match, *file, owner.name, python);
      if (owner.kind == Symbol::Kind::type) symbol.parent = owner.definition;
      for (Symbol& meaning : meaning_of(std::move(symbol))) symbols.push_back(std::move(meaning));
    }
  }
  return symbols;
}

Resolution PythonNames::starred_member(const Symbol& module, std::string_view name) {
  std::vector<Resolution> answers{absent_from(module, name)};
  if (!module.definition) return answers.front();
  const auto& sources = module.definition->star_imports;
  for (auto source = sources.rbegin(); source != sources.rend(); ++source) {
    const Resolution imported = import_from(*module.place.file, *source);
    if (!imported.found()) answers.push_back(open_owner(module, name, fmt::format("it imports * from `{}`", *source)));
    for (const Symbol& other : imported.symbols) {
      if (!is_star_exported(other, name)) continue;
      ++stars_followed_;
      Resolution answer = member(other, name);
      --stars_followed_;
      if (answer.found()) return answer;
      answers.push_back(std::move(answer));
    }
  }
  return either(std::move(answers));
}

Resolution PythonNames::module_member(const Symbol& module, std::string_view name) {
  const Trail::Step step(trail_, module.definition ? static_cast<const void*>(module.definition) : &module, name);
  if (step.is_too_far()) return undecided("its imports go too deep");
  const BoundOwner* bound = bound_owner(module);
  const PythonModule* entry = modules_.find(module.name);
  if (step.is_circular()) return bound ? absent_from(module, name) : submodule(module, name);

  auto symbols = own_members(module, name);
  Resolution starred = symbols.empty() ? starred_member(module, name) : Resolution();
  if (starred.found()) symbols = std::move(starred.symbols);
  // A name can be both a function and the submodule that defines it.
  if (const PythonModule* child = bound ? nullptr : modules_.find(qualify(module.name, name, python));
      child && child->source) {
    symbols.push_back(symbol_of_module(*child));
  }
  for (const File* other : {entry ? entry->stub : nullptr, entry ? entry->cython : nullptr}) {
    if (symbols.empty() && other && other != module.place.file) symbols = own_members(symbol_of_file(*other), name);
  }
  if (!symbols.empty()) return found_as(std::move(symbols));

  if (Resolution child = bound ? absent_from(module, name) : submodule(module, name); !child.absent()) return child;
  if (!starred.absent()) return starred;
  const std::string why_open = bound ? bound->why_open : module.definition ? module.definition->why_open : "";
  if (!why_open.empty()) return open_owner(module, name, why_open);
  if (!bound && entry && (entry->is_compiled || (entry->stub && !entry->source))) {
    return open_owner(module, name, "it is compiled from source that we do not read");
  }
  if (is_whole_file(module)) {
    if (replaces_itself(module)) return open_owner(module, name, "it replaces itself in `sys.modules`");
    const auto& exported = module.place.file->facts(read_definitions).exported;
    if (exported && holds(*exported, name)) return open_owner(module, name, "`__all__` lists this one");
    // As in a table of lazy or deprecated aliases.
    const auto text = module.place.file->text().view();
    const bool is_lazy = module.definition->member("__getattr__") || contains(text, "LazyModule(");
    if (is_lazy ? has_string(text, name)
                : stem_of(module.place.file->path()) == "__init__" && contains(text, fmt::format("\"{}\": ", name))) {
      return open_owner(module, name, "a table in it has this name");
    }
  }
  return stars_followed_ > 0 ? absent_from(module, name) : unless_added_elsewhere(module, name);
}

Resolution PythonNames::unless_added_elsewhere(const Symbol& owner, std::string_view name) const {
  if (name.starts_with("__") && name.ends_with("__") && name != "__version__") {
    return open_owner(owner, name, "Python supplies special names");
  }
  if (owner.definition && owner.definition->is_bound && extensions().may_bind_unseen(name)) {
    return open_owner(owner, name, "its bindings have this name in a string");
  }
  if (owner.definition && owner.definition->is_bound && is_argument_of_macro(name, *owner.place.file)) {
    return open_owner(owner, name, "a macro among its bindings takes this name");
  }
  if (owner.place && owner.place.file->path().ends_with(".pyi") && is_in_compiled_source(name, code_)) {
    return open_owner(owner, name, "a stub need not list all that is compiled");
  }
  const File* setter = file_that_may_set(owner, name, code_);
  if (setter) return open_owner(owner, name, fmt::format("{} sets names on it", setter->path()));
  return absent_from(owner, name);
}

Resolution PythonNames::member(const Symbol& owner, std::string_view name) {
  if (owner.kind == Symbol::Kind::type) return class_member(owner, name);
  if (owner.kind == Symbol::Kind::module) {
    std::vector<Resolution> answers;
    for (const Symbol& target : targets_of_alias(owner)) {
      answers.push_back(module_member(target, name));
      if (answers.back().found()) break;
    }
    return answers.empty() ? module_member(owner, name) : either(std::move(answers));
  }
  const Trail::Step step(trail_, owner.definition, name);
  if (step.is_blocked() || (owner.kind == Symbol::Kind::function && !owner.definition->has_decorator("property"))) {
    return undecided(fmt::format("we do not know the attributes of `{}`", owner.name));
  }
  return doubted(follow(type_of(owner), name), fmt::format("`{}` may hold an object of another class", owner.name));
}

Resolution PythonNames::in_file(const File& file, std::string_view name) {
  return module_member(symbol_of_file(file), name);
}

Resolution PythonNames::as_seen_by(const Symbol& near, std::string_view name) {
  const auto first = before(name, ".");
  std::vector<Symbol> symbols;
  if (near.parent && near.parent->member(first) != near.definition) {
    const Symbol type =
        symbol_of(*near.parent, *near.place.file, before_last(before_last(near.name, "."), "."), python);
    symbols = own_members(type, first);
    std::erase_if(symbols, [](const Symbol& one) { return one.definition && one.definition->is_instance; });
  }
  if (symbols.empty()) {
    const Symbol module = symbol_of_file(*near.place.file);
    symbols = own_members(module, first);
    if (symbols.empty()) symbols = starred_member(module, first).symbols;
  }
  if (symbols.empty()) return undecided(fmt::format("`{}` is a built-in or a local name", first));
  return follow(found_as(std::move(symbols)), after(name, "."));
}

void PythonNames::add_member_names(const Symbol& owner, std::set<std::string>& names) {
  const Trail::Step step(trail_, owner.definition, "*");
  if (step.is_blocked()) return;
  const auto add_own = [&](const Symbol& holder) {
    const BoundOwner* bound = bound_owner(holder);
    const std::vector<BoundOwner::Part> single{{holder.place.file, holder.definition}};
    for (const auto& part : bound ? bound->parts : single) {
      for (const Definition& member : part.definition->members) names.insert(member.name);
    }
  };
  if (owner.kind == Symbol::Kind::type) {
    for (const auto& entry : lineage_of(owner).entries) {
      if (entry.external.empty()) add_own(entry.type);
    }
  }
  if (owner.kind != Symbol::Kind::module) return;
  for (const Symbol& target : targets_of_alias(owner)) add_member_names(target, names);
  if (const PythonModule* module = modules_.find(owner.name)) {
    for (const PythonModule* child : module->children) names.emplace(after_last(child->name, "."));
  }
  if (!owner.definition) return;
  add_own(owner);
  for (const std::string& source : owner.definition->star_imports) {
    for (const Symbol& other : import_from(*owner.place.file, source).symbols) {
      std::set<std::string> starred;
      add_member_names(other, starred);
      std::erase_if(starred, [&](const std::string& name) { return !is_star_exported(other, name); });
      names.merge(starred);
    }
  }
}

}  // namespace checkdocs
