#include "graph/resolver/resolver.h"

#include <fmt/format.h>

#include "code/declarators.h"
#include "graph/history/history.h"
#include "graph/resolver/additions.h"
#include "graph/resolver/cpp_names.h"
#include "graph/resolver/objects.h"
#include "graph/resolver/python_names.h"
#include "graph/resolver/short_names.h"
#include "graph/resolver/signatures.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr size_t longest_name = 512;

std::string with_alias_expanded(std::string_view name, std::string_view separator, const Scope& scope) {
  const auto first = before(name, separator);
  const std::string* meaning = scope.aliases && first != name ? lookup(*scope.aliases, first) : nullptr;
  const bool fits = meaning && !contains(*meaning, separator == "." ? ':' : '.');
  return fits ? *meaning + std::string(name.substr(first.size())) : std::string(name);
}

// In the class and then the module of the scope. It is absent only if its first part is there.
Resolution relative_to_scope(std::string_view name, const Scope& scope, const Codebase& code) {
  PythonNames names(code);
  const auto as_owner = [&](const std::string& owner) {
    Resolution answer = names.absolute(owner);
    return answer.found() || !scope.module.empty() ? answer : resolve_by_suffix(owner, code);
  };
  std::vector<Resolution> owners;
  if (!scope.type.empty()) {
    owners.push_back(as_owner(qualify(scope.module, scope.type, Language::python)));
    if (!owners.back().found()) owners.back() = as_owner(scope.type);
  }
  if (!scope.module.empty()) owners.push_back(as_owner(scope.module));
  for (Resolution& owner : owners) {
    Resolution first = names.follow(std::move(owner), before(name, "."));
    if (first.found()) return names.follow(std::move(first), after(name, "."));
  }
  return {};
}

Resolution resolve_dotted(std::string_view written, const Scope& scope, const Codebase& code) {
  Resolution relative = relative_to_scope(written, scope, code);
  if (relative.found()) return relative;
  const std::string name = with_alias_expanded(written, ".", scope);
  Resolution absolute = PythonNames(code).absolute(name);
  // After `import pkg.aio as pkg`, other pages still mean the package itself.
  if (name != written && !absolute.found() && code.view<PythonModules>().is_ours(before(written, "."))) {
    absolute = PythonNames(code).absolute(written);
  }
  const bool is_rooted = absolute.found() || absolute.absent() ||
                         (code.view<PythonModules>().is_ours(before(name, ".")) && absolute.owner.place);
  if (is_rooted && (absolute.found() || !scope.is_suffix)) return absolute;
  const auto& aliases = code.config().modules;
  if (std::any_of(aliases.begin(), aliases.end(), [&](auto& alias) { return name.starts_with(alias.name + "."); })) {
    return absolute;
  }
  if (relative.owner.place && !scope.is_suffix) {
    const bool is_ambiguous = relative.absent() && is_also_foreign(before(written, "."), code);
    return is_ambiguous ? doubted(std::move(relative), "another project's module may be meant") : relative;
  }
  Resolution suffix = resolve_by_suffix(written, code);
  if (name != written) return doubted(std::move(suffix), "the docs use its first part for another project's module");
  return suffix;
}

Resolution resolve_scoped(std::string_view written, const Scope& scope, const Codebase& code) {
  const std::string plain = without_template_arguments(written);
  const std::string name = with_alias_expanded(plain, "::", scope);
  const std::string inside = scope.language == Language::cpp ? qualify(scope.module, scope.type, Language::cpp) : "";
  Resolution answer = CppNames(code).resolve(name, inside);
  // The alias may be one that only Python uses.
  if (name != plain && !answer.found() && !answer.owner.place) answer = CppNames(code).resolve(plain, inside);
  const bool lacks_inner_namespace = answer.absent() && answer.owner.kind == Symbol::Kind::name_space &&
                                     answer.missing != after_last(name, "::") &&
                                     answer.missing == lower(answer.missing);
  if (!lacks_inner_namespace || code.view<History>().removal_of_name(answer.missing)) return answer;
  return doubted(std::move(answer), "a sister project may add that namespace");
}

// `Class.member` may be said of a C++ class as well.
Resolution resolve_dotted_in_cpp(std::string_view name, Resolution python, const Codebase& code) {
  if (!is_upper(name.front()) || (python.owner.place && !python.by_suffix)) return python;
  Resolution cpp = CppNames(code).resolve(replace_all(name, ".", "::"), "");
  if (!cpp.found() && !cpp.owner.place) return python;
  if (!cpp.found() && python.owner.place) return python;
  cpp.by_suffix = true;
  return cpp;
}

// Loggers, metrics, settings and files have dotted names too, which often start with a package's.
Resolution unless_it_is_a_label(std::string_view name, Resolution answer, const Codebase& code) {
  if (!answer.absent()) return answer;
  if (!code.files().named(name).empty()) return doubted(std::move(answer), "a file has this name");
  for (const File* file : code.view<WordIndex>().files_with(answer.missing, use::string)) {
    if (file->role() == Role::product && has_string(file->text().view(), name)) {
      return doubted(std::move(answer), fmt::format("{} has it as a string", file->path()));
    }
  }
  return answer;
}

Resolution resolve_with_dots(std::string_view name, const Scope& scope, const Codebase& code) {
  Resolution answer = scope.language == Language::cpp ? Resolution() : resolve_dotted(name, scope, code);
  if (!answer.found() && scope.language != Language::python) answer = resolve_dotted_in_cpp(name, answer, code);
  if (answer.found() || scope.language != Language::other) return answer;
  Resolution member = resolve_on_object(name, code);
  return member.found() ? member : unless_it_is_a_label(name, std::move(answer), code);
}

Resolution resolve_lone(std::string_view name, Language language, const Codebase& code) {
  auto symbols = language == Language::cpp ? std::vector<Symbol>() : python_symbols_named(name, code);
  if (language != Language::python && symbols.empty()) symbols = CppNames(code).anywhere(name);
  return symbols.empty() ? undecided("nothing here defines it, and it has no owner") : found_as(std::move(symbols));
}

Resolution if_all_was_read(Resolution answer, const Codebase& code) {
  if (!answer.absent() || code.view<WordIndex>().is_complete()) return answer;
  return doubted(std::move(answer), "some source files could not be read");
}

}  // namespace

Resolution Resolver::resolve(std::string_view name, const Scope& scope) const {
  if (name.empty() || name.size() > longest_name || name.front() == '.' || name.back() == '.' || contains(name, "..")) {
    return undecided("it is not a name");
  }
  if (contains(name, "::")) return if_all_was_read(resolve_scoped(name, scope, code_), code_);
  if (contains(name, '.')) return if_all_was_read(resolve_with_dots(name, scope, code_), code_);
  if (!scope.module.empty() || !scope.type.empty()) {
    Resolution near =
        scope.language == Language::cpp ? resolve_scoped(name, scope, code_) : relative_to_scope(name, scope, code_);
    if (near.found()) return near;
  }
  return lone_names_.get(static_cast<char>(scope.language) + std::string(name),
                         [&] { return resolve_lone(name, scope.language, code_); });
}

Resolution Resolver::member(const Symbol& owner, std::string_view name) const {
  const bool is_cpp = owner.language == Language::cpp;
  return if_all_was_read(is_cpp ? CppNames(code_).member(owner, name) : PythonNames(code_).member(owner, name), code_);
}

Resolution Resolver::in_file(const File& file, std::string_view name) const {
  if (file.language() == Language::cpp) return CppNames(code_).in_file(file, name);
  if (file.language() != Language::python) return undecided("we do not parse this kind of file");
  return if_all_was_read(PythonNames(code_).in_file(file, name), code_);
}

std::vector<std::string> Resolver::member_names(const Symbol& owner) const {
  std::set<std::string> names;
  if (owner.language == Language::cpp) {
    CppNames(code_).add_member_names(owner, names);
  } else {
    PythonNames(code_).add_member_names(owner, names);
  }
  return {names.begin(), names.end()};
}

Resolution Resolver::import(std::string_view name) const {
  return name.size() > longest_name ? undecided("it is not a name")
                                    : if_all_was_read(PythonNames(code_).import(name), code_);
}

std::string Resolver::module_of(const File& file) const {
  const PythonModule* module = code_.view<PythonModules>().of(file);
  return module ? module->name : std::string();
}

Resolution Resolver::as_seen_by(const Symbol& near, std::string_view name) const {
  if (!near.place) return undecided("it is not one of this repository's names");
  return near.place.file->language() == Language::cpp ? CppNames(code_).as_seen_by(near, name)
                                                      : PythonNames(code_).as_seen_by(near, name);
}

std::vector<Signature> Resolver::signatures(const Symbol& callable) const {
  return callable.language == Language::cpp ? cpp_signatures(callable, code_) : python_signatures(callable, code_);
}

std::vector<Signature> Resolver::signatures(const Resolution& callable) const {
  std::vector<Signature> all;
  const auto has = [&](const Definition* definition) {
    return std::any_of(all.begin(), all.end(), [&](const Signature& one) { return one.definition == definition; });
  };
  for (const Symbol& symbol : callable.symbols) {
    // A function may share its name with the submodule that defines it.
    if (symbol.kind == Symbol::Kind::module || has(symbol.definition)) continue;
    auto more = signatures(symbol);
    if (more.empty()) return {};
    std::move(more.begin(), more.end(), std::back_inserter(all));
  }
  return all;
}

Resolution Resolver::type_of(const Symbol& symbol) const {
  if (symbol.language != Language::cpp) return PythonNames(code_).type_of(symbol);
  if (symbol.kind == Symbol::Kind::type) return found_as({symbol});
  Resolution type = symbol.definition ? CppNames(code_).as_seen_by(symbol, symbol.definition->type) : Resolution();
  const bool is_class = type.found() && type.symbols.front().kind == Symbol::Kind::type;
  return is_class ? type : undecided("its type is not one of our classes");
}

}  // namespace checkdocs
