#pragma once

#include <string>
#include <string_view>

#include "graph/docs.h"
#include "graph/resolver/resolver.h"
#include "prose/document.h"

namespace checkdocs {

// What the names on a page are relative to. A view of the docs.
class Scopes {
 public:
  explicit Scopes(const Docs& docs);

  // By the `module`, `currentmodule` or `cpp:namespace` above a block and the class entries around it, with `aliases`.
  // `language` says which of Sphinx's domains is meant; `other` means Python's, unless only C++'s has been set.
  Scope at(const File& page, const Block& block, Language language = Language::other) const;

  // The short names that the docs' own code gives to modules and namespaces, on whatever page, where they agree.
  const StringMap<std::string>& aliases() const { return aliases_; }

 private:
  StringMap<std::string> aliases_;
};

}  // namespace checkdocs
