// Python names that an example uses without binding them.
#pragma once

#include <string>
#include <vector>

#include "graph/examples/examples.h"
#include "prose/document.h"

namespace checkdocs {

struct Meaning {
  Resolution what;
  Footing footing = Footing::shown;
};

// What such a name stands for, by the habits of all the docs. A view of the docs.
class FreeNames {
 public:
  explicit FreeNames(const Docs& docs);

  const Meaning& meaning_of(std::string_view name) const;
  // Whether `import name` gives a package or module that the project ships.
  bool is_our_package(std::string_view name) const;

 private:
  Meaning guess(std::string_view name) const;

  const Docs& docs_;
  StringMap<std::vector<std::string>> imported_from_;
  LazyMap<Meaning> meanings_;
};

// Who binds and who uses each name on one page.
class NameTally {
 public:
  enum class Binder { variable, definition };

  void bind(std::string_view name, Place place, BlockId block, Binder binder);
  // After `bind`: the name comes from a module of ours.
  void note_import(std::string_view name, const Symbol& module);
  void use(std::string_view name);
  void use_free(std::string_view name, Place place, BlockId block);

  // The free names that are a slip away from a bound one, or that a list of imports has left out.
  std::vector<UnboundName> unbound(const Codebase& code, const StringSet& own_names) const;

 private:
  struct Name {
    std::string text;
    Place place;
    BlockId block = no_block;
    Binder binder = Binder::variable;
    std::optional<Symbol> module;
  };
  const Name* near_miss_of(const Name& free) const;
  const Name* sibling_of(const Name& free, const Resolver& resolver, bool is_only_gap) const;

  std::vector<Name> bound_;
  std::vector<Name> free_;
  StringSet used_;
};

bool is_python_builtin(std::string_view name);

}  // namespace checkdocs
