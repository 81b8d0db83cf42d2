#include "graph/names/public_api.h"

#include "base/path.h"
#include "base/regex.h"
#include "graph/resolver/python_names.h"

namespace checkdocs {
namespace {

bool is_discouraged(const Symbol& symbol) {
  static const Regex cue(
      R"((?i)\bdeprecated\b|\binternal\b|:meta private:|\bdo not use\b|backwards?.compat|\ban? helper\b)");
  const Definition& definition = *symbol.definition;
  const auto opening = symbol.place.file->text().slice(definition.doc).substr(0, 300);
  return definition.name.ends_with("Mixin") || cue.is_in(opening) || cue.is_in(join(definition.decorators, " ")) ||
         (definition.kind == Definition::Kind::function && contains(definition.node.text(), "DeprecationWarning"));
}

// A module's variables are its state, unless they are constants.
bool is_presented(const Symbol& symbol) {
  const Definition& definition = *symbol.definition;
  return definition.kind != Definition::Kind::variable || definition.is_bound ||
         upper(definition.name) == definition.name;
}

// A class's inherited members are its bases' to document.
std::vector<std::string> own_names(const Symbol& owner, const Resolver& resolver) {
  if (owner.kind != Symbol::Kind::type || owner.definition->is_bound) return resolver.member_names(owner);
  std::set<std::string> names;
  for (const Definition& member : owner.definition->members) names.insert(member.name);
  return {names.begin(), names.end()};
}

bool is_inherited(const Symbol& type, const std::string& name, const Codebase& code) {
  PythonNames names(code);
  const auto entries = names.lineage_of(type).entries;
  return std::any_of(entries.begin() + 1, entries.end(),
                     [&](const Lineage::Entry& base) { return !names.own_members(base.type, name).empty(); });
}

bool is_offered(const Symbol& owner, const std::string& name, const Symbol& member, const Codebase& code) {
  const Definition& holder = *owner.definition;
  if (holder.is_bound) return true;
  if (owner.kind == Symbol::Kind::type) return member.parent == &holder && !is_inherited(owner, name, code);
  const File& file = *owner.place.file;
  if (!holder.name.empty()) return holder.member(name) != nullptr;
  const Definitions& module = file.facts(read_definitions);
  if (module.exported && !module.exports_are_computed) return holds(*module.exported, name);
  if (member.place.file == &file) return is_presented(member);
  // A package re-exports what it imports from below itself. A star also brings what that module imported.
  if (stem_of(file.path()) != "__init__") return false;
  if (!member.definition->is_bound && !is_within(member.place.file->path(), folder_of(file.path()))) return false;
  return holder.member(name) || is_presented(member);
}

}  // namespace

std::vector<PublicMember> public_members(const Symbol& owner, const Codebase& code) {
  std::vector<PublicMember> members;
  if (!owner.definition || owner.language != Language::python) return members;
  const auto& resolver = code.view<Resolver>();
  for (std::string& name : own_names(owner, resolver)) {
    if (name.starts_with('_') || name == "main") continue;
    for (Symbol& member : resolver.member(owner, name).symbols) {
      if (member.kind == Symbol::Kind::module || member.definition->kind == Definition::Kind::import) continue;
      if (is_offered(owner, name, member, code) && !is_discouraged(member)) {
        members.push_back({std::move(name), std::move(member)});
      }
      break;
    }
  }
  return members;
}

}  // namespace checkdocs
