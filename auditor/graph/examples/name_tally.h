// Who binds and who uses each name on one page, or in one docstring.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/examples/examples.h"
#include "prose/document.h"

namespace checkdocs {

class NameTally {
 public:
  enum class Binder { variable, parameter, definition, import };  // a parameter, or a part of what is unpacked

  struct Position {
    Place place;
    BlockId block = no_block;
    Span function;  // the innermost around it, in the file
  };

  // These take names in the order in which the code would meet them.
  void bind(std::string_view name, Position at, Binder binder);
  // After `bind`: the name comes from a module of ours.
  void note_import(std::string_view name, const Symbol& module);
  void use(std::string_view name, const Position& at);
  void use_free(std::string_view name, Position at);

  // Adds the free names that stand for a known one, or that a list of imports has left out.
  void add_unbound(const Docs& docs, ExampleUses& uses) const;

 private:
  struct Name : Position {
    std::string text;
    Binder binder = Binder::variable;
    size_t bound_before = 0;  // how many names
    std::optional<Symbol> module;
  };
  std::vector<Name> gaps(const StringSet& known) const;
  bool is_used_in_its_block(const Name& bound) const;
  bool is_ever_used(const Name& bound) const;
  std::optional<UnboundName> misspelling(const Name& free, const Docs& docs) const;
  std::optional<UnboundName> omission(const Name& free, const Docs& docs, bool is_only_gap, bool is_only_ours) const;
  std::optional<UnboundName> standard_omission(const Name& free, const Docs& docs) const;
  std::optional<UnboundName> mix_up(const Name& free, bool is_only_gap) const;

  std::vector<Name> bound_;
  std::vector<Name> free_;
  StringMap<std::vector<Position>> used_;
};

}  // namespace checkdocs
