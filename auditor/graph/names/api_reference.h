#pragma once

#include <string>
#include <vector>

#include "graph/docs.h"
#include "graph/resolver/resolver.h"
#include "prose/api_entries.h"

namespace checkdocs {

struct LinkedEntry {
  const ApiEntry* entry = nullptr;
  const File* page = nullptr;
  Resolution resolution;
  std::string owner;      // the module or class that the page lists it under, as the page would spell it
  bool is_exact = false;  // its owner is given, so no namesake can be meant

  const Block& block() const { return page->document().blocks[entry->block]; }
  Place place() const { return {page, entry->text.source(entry->name_range)}; }
};

// The entries of the docs' API references, each with what it names. A view of the docs.
class ApiReference {
 public:
  explicit ApiReference(const Docs& docs) : docs_(docs) {}

  const std::vector<LinkedEntry>& entries_of(const File& page) const;

  // The module or class that a `LinkedEntry::owner` names.
  Resolution owner_named(const std::string& owner) const;

 private:
  void link_python(LinkedEntry& linked) const;
  void link_cpp(LinkedEntry& linked) const;
  void link_informal(LinkedEntry& linked) const;
  std::string class_in_heading(const LinkedEntry& linked) const;

  const Docs& docs_;
  LazyMap<std::vector<LinkedEntry>> entries_;
};

// Whether an entry declares something. In a list, `f(items, limit)` is as likely a call with the writer's own names.
bool shows_signature(const ApiEntry& entry);

// Every C++ declaration in the product's headers whose qualified name ends so; none if we cannot see them all.
std::vector<Symbol> cpp_declarations(const Symbol& one, std::string_view name, const Codebase& code);

}  // namespace checkdocs
