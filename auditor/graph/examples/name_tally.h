// Who binds and who uses each name on one page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/examples/examples.h"
#include "prose/document.h"

namespace checkdocs {

class NameTally {
 public:
  enum class Binder { variable, definition };

  void bind(std::string_view name, Place place, BlockId block, Binder binder);
  // After `bind`: the name comes from a module of ours.
  void note_import(std::string_view name, const Symbol& module);
  void use(std::string_view name, BlockId block);
  void use_free(std::string_view name, Place place, BlockId block);

  // Adds the free names that are a slip away from a known one, or that a list of imports has left out.
  void add_unbound(const Docs& docs, ExampleUses& uses) const;

 private:
  struct Name {
    std::string text;
    Place place;
    BlockId block = no_block;
    Binder binder = Binder::variable;
    std::optional<Symbol> module;
  };
  bool is_used_in_its_block(const Name& bound) const;
  std::optional<UnboundName> misspelling(const Name& free, const Docs& docs) const;
  std::optional<UnboundName> omission(const Name& free, const Docs& docs, bool is_only_gap) const;

  std::vector<Name> bound_;
  std::vector<Name> free_;
  StringMap<std::vector<BlockId>> used_;
};

}  // namespace checkdocs
