// Python names that an example uses without binding them.
#pragma once

#include <string>
#include <vector>

#include "base/excerpt.h"
#include "graph/examples/examples.h"

namespace checkdocs {

struct Meaning {
  Resolution what;
  Footing footing = Footing::guessed;
  bool is_instance = false;
};

// What such a name stands for, by the habits of all the docs. A view of the docs.
class FreeNames {
 public:
  explicit FreeNames(const Docs& docs);

  const Meaning& meaning_of(std::string_view name) const;
  // Whether `import name` gives a package or module that the project ships.
  bool is_our_package(std::string_view name) const;
  // Whether some example makes a variable of this name.
  bool is_variable(std::string_view name) const { return assigned_.contains(name); }
  // Whether some example imports it from a module.
  bool is_imported(std::string_view name) const { return imports_.contains(name); }
  // The module from which all the examples that import it do so, if that is ours or a standard one; or empty.
  std::string_view usual_source(std::string_view name) const;
  bool is_imported_from(std::string_view name, std::string_view module) const;
  // The package of ours that an import of another's `module` surely means; or empty.
  std::string package_meant_by(std::string_view module) const;
  // The package of ours from which the docs import a module of this name, if they use it for nothing else; or empty.
  std::string_view package_of_module(std::string_view name) const;
  // Where the docs import a name for which this one is a typing error.
  Place import_like(std::string_view name) const;

 private:
  struct Imports {
    Place first;
    std::vector<std::string> modules;
  };
  void note_imports(const File& page, const Excerpt& code);
  void note_assignments(std::string_view code);
  Meaning guess_global(std::string_view name) const;
  Meaning guess_variable(std::string_view name) const;

  const Docs& docs_;
  std::vector<std::string> packages_;  // at the top level
  StringMap<Imports> imports_;
  StringMap<std::vector<std::string_view>> assigned_;  // for each assignment, the name that it calls, or nothing
  LazyMap<Meaning> meanings_;
};

bool is_python_builtin(std::string_view name);

}  // namespace checkdocs
