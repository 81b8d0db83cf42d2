#include "graph/resolver/extensions.h"

#include <fmt/format.h>

#include <set>

#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "code/cpp_macros.h"
#include "graph/resolver/answers.h"
#include "graph/resolver/modules.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// The product's files that bind names. Those of a binding library itself only define the means to.
std::vector<const File*> binding_files(const Codebase& code) {
  static const Regex signs(R"re((?m)^(PYBIND11|NB)_MODULE\(|\b(py|nb|pybind11|nanobind)::(module_?|class_|enum_)\b)re");
  const auto& index = code.view<WordIndex>();
  const auto is_candidate = [](const File* file) {
    return file->language() == Language::cpp && file->role() == Role::product;
  };
  std::set<std::string_view> paths;
  for (const char* word : {"PYBIND11_MODULE", "NB_MODULE", "module_", "class_", "enum_", "def", "attr"}) {
    for (const File* file : index.files_with(word, use::token)) {
      if (is_candidate(file)) paths.insert(file->path());
    }
  }
  std::vector<const File*> files;
  for (const auto path : paths) {
    if (signs.is_in(code.files().find(path)->text().view())) files.push_back(code.files().find(path));
  }
  return files;
}

// Only the build knows an extension's package. A stub shows it, or code that spells it; else it is the nearest one.
std::string full_name(std::string_view short_name, const File& file, const Codebase& code) {
  const auto& modules = code.view<PythonModules>();
  for (const PythonModule* module : modules.ending_with(short_name)) {
    if (module->stub && !module->source) return module->name;
  }
  const auto users = code.view<WordIndex>().files_with(short_name);
  std::string nearest(short_name);
  for (const auto& [name, package] : modules.all()) {
    if (package.folder.empty() || !modules.is_ours(before(name, "."))) continue;
    const std::string candidate = fmt::format("{}.{}", name, short_name);
    if (modules.find(candidate)) continue;
    const auto spells_it = [&](const File* user) { return find_word(user->text().view(), candidate) != npos; };
    if (std::any_of(users.begin(), users.begin() + std::min<size_t>(users.size(), 40), spells_it)) return candidate;
    const bool is_near = is_within(file.path(), package.folder) || short_name.starts_with('_');
    if (is_near && !contains(name, '.') && package.source) nearest = candidate;
  }
  return nearest;
}

}  // namespace

Extensions::Extensions(const Codebase& code) : files_(binding_files(code)) {
  parallel_for(files_.size(), [&](size_t index) { files_[index]->facts(read_bindings); });
  for (const File* file : files_) {
    for (const Binder& binder : file->facts(read_bindings).binders) binders_.push_back({file, &binder});
  }
  for (const Located& located : binders_) {
    if (!located.binder->is_module) continue;
    const std::string& short_name = located.binder->contents.name;
    has_unnamed_ |= is_macro_name(short_name);
    const std::string name = full_name(short_name, *located.file, code);
    link(located, name, 0);
    modules_[short_name] = &owners_[name];
  }
  const bool has_strays = std::any_of(binders_.begin(), binders_.end(), [&](const Located& located) {
    return !located.binder->contents.members.empty() && !holds(linked_, located.binder);
  });
  for (auto& [name, owner] : owners_) {
    if (has_strays && owner.symbol.kind == Symbol::Kind::module) owner.why_open = "some bindings could not be traced";
  }
}

void Extensions::link(const Located& located, const std::string& name, size_t depth) {
  linked_.push_back(located.binder);
  add_part(*located.file, located.binder->contents, name);
  for (const Handoff& handoff : located.binder->handoffs) {
    const std::string given = qualify(name, handoff.path, Language::python);
    bool is_traced = false;
    for (const Located& callee : binders_) {
      if (callee.binder->is_module || callee.binder->contents.name != handoff.callee) continue;
      is_traced = depth < 8 && linked_.size() < 4096;
      if (is_traced) link(callee, given, depth + 1);
    }
    if (!is_traced) owners_[given].why_open = fmt::format("it is passed to `{}`", handoff.callee);
  }
}

void Extensions::add_part(const File& file, const Definition& definition, const std::string& name) {
  BoundOwner& owner = owners_[name];
  if (owner.parts.empty()) {
    owner.symbol = symbol_of(definition, file, "", Language::python);
    owner.symbol.name = name;
  }
  owner.parts.push_back({&file, &definition});
  if (!definition.why_open.empty()) owner.why_open = definition.why_open;
  by_definition_.try_emplace(&definition, &owner);
  for (const Definition& member : definition.members) {
    bound_names_.insert(member.name);
    if (member.kind == Definition::Kind::module || member.kind == Definition::Kind::type) {
      add_part(file, member, qualify(name, member.name, Language::python));
    }
  }
}

const BoundOwner* Extensions::module(std::string_view short_name) const {
  const auto* owner = lookup(modules_, short_name);
  return owner ? *owner : nullptr;
}

const BoundOwner* Extensions::owner(const Definition& definition) const {
  const auto* owner = lookup(by_definition_, &definition);
  return owner ? *owner : nullptr;
}

const BoundOwner* Extensions::binding_of(std::string_view cpp_class) const {
  for (const auto& [name, owner] : owners_) {
    if (owner.symbol.kind == Symbol::Kind::type && owner.symbol.definition->target == cpp_class) return &owner;
  }
  return nullptr;
}

bool Extensions::may_bind_unseen(std::string_view name) const {
  const std::string literal = fmt::format("\"{}\"", name);
  return !bound_names_.contains(name) && std::any_of(files_.begin(), files_.end(), [&](const File* file) {
    const auto text = file->text().view();
    const size_t at = text.find(literal);
    return at != npos && !text.substr(at + literal.size()).starts_with("_a") && !text.substr(0, at).ends_with("arg(");
  });
}

}  // namespace checkdocs
