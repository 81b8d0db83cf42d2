#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/resolver/resolver.h"

namespace checkdocs {

// The qualified names of C++ files, with namespace macros expanded and inline namespaces left out. A view of the
// codebase that fills in as it is asked.
class CppIndex {
 public:
  explicit CppIndex(const Codebase& code) : code_(code) {}

  using Symbols = StringMap<std::vector<Symbol>>;  // by the last part of their names
  const Symbols& symbols_of(const File& file) const;

  // The C++ files that have a word as a token; those likeliest to declare it come first.
  struct Candidates {
    std::vector<const File*> files;
    size_t likely = 0;
  };
  const Candidates& candidates(std::string_view name) const;

  // Whether a top-level namespace is this project's, and not another's in which it merely adds things.
  bool is_ours(std::string_view root) const;

 private:
  void add_members(const Definition& holder, const File& file, const std::string& owner, Symbols& symbols) const;
  std::string expand_namespace(const std::string& name) const;

  const Codebase& code_;
  LazyMap<Symbols> symbols_;
  LazyMap<Candidates> candidates_;
  LazyMap<std::string> expansions_;
  LazyMap<bool> ours_;
};

bool is_header(const File& file);

}  // namespace checkdocs
