#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "code/bindings.h"
#include "graph/resolver/resolver.h"

namespace checkdocs {

// A module or class that C++ binds, perhaps in several functions and files.
struct BoundOwner {
  struct Part {
    const File* file;
    const Definition* definition;
  };

  Symbol symbol;
  std::vector<Part> parts;
  std::string why_open;
};

// The extension modules, with their binders linked. A view of the codebase.
class Extensions {
 public:
  explicit Extensions(const Codebase& code);

  // By the name that `PYBIND11_MODULE` or `NB_MODULE` gives, which says nothing of its package.
  const BoundOwner* module(std::string_view short_name) const;
  const BoundOwner* owner(const Definition& definition) const;
  const BoundOwner* binding_of(std::string_view cpp_class) const;
  const std::map<std::string, BoundOwner>& owners() const { return owners_; }

  // Whether there are extensions, and the source names them all.
  bool are_all_named() const { return !modules_.empty() && !has_unnamed_; }
  // Whether a file with bindings has this word in a string that binds nothing that we saw.
  bool may_bind_unseen(std::string_view name) const;

 private:
  struct Located {
    const File* file;
    const Binder* binder;
  };
  void link(const Located& located, const std::string& name, size_t depth);
  void add_part(const File& file, const Definition& definition, const std::string& name);

  std::vector<const File*> files_;
  std::vector<Located> binders_;
  std::vector<const Binder*> linked_;
  std::map<std::string, BoundOwner> owners_;
  std::unordered_map<const Definition*, const BoundOwner*> by_definition_;
  StringMap<const BoundOwner*> modules_;
  StringSet bound_names_;
  bool has_unnamed_ = false;
};

}  // namespace checkdocs
