#include "graph/public_api.h"

#include "base/path.h"
#include "base/regex.h"
#include "graph/resolver/python_names.h"

namespace checkdocs {
namespace {

bool is_discouraged(const Symbol& symbol) {
  static const Regex cue(R"((?i)\bdeprecated\b|\binternal\b|:meta private:|\bdo not use\b|backwards?.compat)");
  const Definition& definition = *symbol.definition;
  const auto opening = symbol.place.file->text().slice(definition.doc).substr(0, 300);
  return cue.is_in(opening) || cue.is_in(join(definition.decorators, " ")) ||
         (definition.kind == Definition::Kind::function && contains(definition.node.text(), "DeprecationWarning"));
}

// Its own words show that it is meant for users; a helper has none.
bool is_presented(const Symbol& symbol) {
  const Definition& definition = *symbol.definition;
  if (definition.is_bound || definition.value.is("lambda") || !definition.doc.empty()) return true;
  return definition.kind == Definition::Kind::variable && !symbol.parent && upper(definition.name) == definition.name;
}

bool is_offered(const Symbol& owner, const std::string& name, const Symbol& member) {
  const Definition& holder = *owner.definition;
  if (holder.is_bound) return true;
  if (owner.kind == Symbol::Kind::type) return member.parent == &holder && is_presented(member);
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
  for (std::string& name : resolver.member_names(owner)) {
    if (name.starts_with('_')) continue;
    for (Symbol& member : resolver.member(owner, name).symbols) {
      if (member.kind == Symbol::Kind::module || member.definition->kind == Definition::Kind::import) continue;
      if (is_offered(owner, name, member) && !is_discouraged(member)) {
        members.push_back({std::move(name), std::move(member)});
      }
      break;
    }
  }
  return members;
}

}  // namespace checkdocs
