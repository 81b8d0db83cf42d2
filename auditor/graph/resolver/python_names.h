#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/resolver/answers.h"
#include "graph/resolver/extensions.h"
#include "graph/resolver/modules.h"

namespace checkdocs {

// A class and its bases, in the order in which Python searches them.
struct Lineage {
  struct Entry {
    Symbol type;           // one of ours, or
    std::string external;  // the last part of another project's or a built-in's name
  };
  std::vector<Entry> entries;
};

// Python's half of the resolver. An object answers one question, on one thread.
class PythonNames {
 public:
  explicit PythonNames(const Codebase& code) : code_(code), modules_(code.view<PythonModules>()) {}

  Resolution import(std::string_view name);
  // A dotted name whose first part is a top-level module, or a module that the config names.
  Resolution absolute(std::string_view name);
  Resolution member(const Symbol& owner, std::string_view name);
  Resolution follow(Resolution start, std::string_view dotted);
  Resolution as_seen_by(const Symbol& near, std::string_view name);
  Resolution in_file(const File& file, std::string_view name);
  Resolution type_of(const Symbol& symbol);
  void add_member_names(const Symbol& owner, std::set<std::string>& names);

  Lineage lineage_of(const Symbol& type);
  // What a class or a module says itself, without its bases, star imports or submodules.
  std::vector<Symbol> own_members(const Symbol& owner, std::string_view name);

  Symbol symbol_of_module(const PythonModule& module) const;
  Symbol symbol_of_file(const File& file) const;
  // The module that an import in `file` names, with any leading dots.
  Resolution import_from(const File& file, std::string_view name);

 private:
  const Extensions& extensions() const { return code_.view<Extensions>(); }
  const BoundOwner* bound_owner(const Symbol& symbol) const;
  std::vector<Symbol> targets_of_alias(const Symbol& owner);

  Resolution top_level(std::string_view name);
  Resolution submodule(const Symbol& package, std::string_view name);
  Resolution module_member(const Symbol& module, std::string_view name);
  Resolution starred_member(const Symbol& module, std::string_view name);
  Resolution class_member(const Symbol& type, std::string_view name);
  Resolution unless_added_elsewhere(const Symbol& owner, std::string_view name) const;
  std::vector<Symbol> meaning_of(Symbol symbol);
  Lineage trace_lineage(const Symbol& type);
  void add_lineage(const Symbol& type, std::vector<Lineage::Entry>& entries);

  const Codebase& code_;
  const PythonModules& modules_;
  Trail trail_;
  size_t stars_followed_ = 0;
  bool is_tracing_lineage_ = false;  // then it must not wait for a remembered one, which may be its own
};

// Whether `from module import *` gives a name that the module has.
bool is_star_exported(const Symbol& module, std::string_view name);

// A base from the standard library that adds no members and no constructor.
bool is_plain_base(std::string_view name);

}  // namespace checkdocs
