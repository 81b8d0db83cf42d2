#include "graph/names/moved_modules.h"

#include "base/path.h"
#include "graph/resolver/additions.h"
#include "graph/resolver/modules.h"
#include "graph/resolver/resolver.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// By a table of lazy names, or by a hook in the import system.
bool may_be_served(std::string_view part, const File& package, const Codebase& code) {
  const auto hooks_imports = [](const File* file) {
    const auto text = file->text().view();
    return file->role() == Role::product &&
           (contains(text, "sys.modules") || contains(text, "meta_path") || contains(text, "__path__"));
  };
  return has_string(package.text().view(), part) || hooks_imports(&package) ||
         std::ranges::any_of(code.view<WordIndex>().files_with(part, use::string), hooks_imports);
}

std::optional<MovedModule> moved_from(const Symbol& package, std::string_view part, const Codebase& code) {
  if (package.kind != Symbol::Kind::module || !package.place || name_of(package.place.file->path()) != "__init__.py")
    return std::nullopt;
  const std::string path = join_path(folder_of(package.place.file->path()), part);
  for (const std::string& old_path : {path + ".py", path}) {
    auto removal = code.view<History>().removal_of_path(old_path);
    if (removal && !removal->successor.empty() && !may_be_served(part, *package.place.file, code))
      return MovedModule{part, std::move(*removal)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<MovedModule> moved_module_in(std::string_view name, const Codebase& code) {
  if (!code.view<PythonModules>().is_ours(before(name, "."))) return std::nullopt;
  const Resolver& resolver = code.view<Resolver>();
  const auto parts = split(name, ".");
  Resolution owner = resolver.import(parts.front());
  for (size_t at = 1; at < parts.size() && owner.found(); ++at) {
    Resolution next = resolver.member(owner.symbols.back(), parts[at]);
    if (!next.found()) return moved_from(owner.symbols.back(), parts[at], code);
    owner = std::move(next);
  }
  return std::nullopt;
}

}  // namespace checkdocs
