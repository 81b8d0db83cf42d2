#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

struct PythonModule {
  std::string name;
  const File* source = nullptr;
  const File* stub = nullptr;
  const File* cython = nullptr;
  const File* first_file = nullptr;  // its own, or else the first below it
  std::string folder;                // of a package, with or without an `__init__.py`
  std::vector<const PythonModule*> children;
  bool is_compiled = false;  // Cython, or a template that the build fills in

  const File* file() const { return source ? source : stub ? stub : cython; }
};

// The Python modules that the paths imply. A view of the codebase; it reads no file.
class PythonModules {
 public:
  explicit PythonModules(const Codebase& code);

  const PythonModule* find(std::string_view name) const { return lookup(by_name_, name); }
  const PythonModule* of(const File& file) const;
  std::vector<const PythonModule*> ending_with(std::string_view last_part) const;
  const std::map<std::string, PythonModule, std::less<>>& all() const { return by_name_; }

  // Whether `import` of this top-level name surely means ours, and not a package that a test or a script stands in for.
  bool is_ours(std::string_view top_level) const;

 private:
  void add(const File& file, std::string_view root);

  std::map<std::string, PythonModule, std::less<>> by_name_;
  std::unordered_map<const File*, const PythonModule*> by_file_;
  StringMap<std::vector<const PythonModule*>> by_last_part_;
  StringMap<std::string> root_of_top_level_;
};

bool is_standard_module(std::string_view top_level);

}  // namespace checkdocs
