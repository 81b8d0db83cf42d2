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
  // A parameter may also be a part of what is unpacked. A member is bound in the body of a class.
  enum class Binder { variable, parameter, definition, member, import };

  struct Position {
    Place place;
    BlockId block = no_block;
    Span function;  // the innermost around it, in the file
  };

  // These take names in the order in which the code would meet them.
  void bind(std::string_view name, Position at, Binder binder);
  // After `bind`: the name comes from a module, which may be ours.
  void note_import(std::string_view name, std::string_view path, const Resolution& module);
  // After `bind`: it is a function that no decorator registers.
  void note_plain_function();
  void use(std::string_view name, const Position& at);
  void use_free(std::string_view name, Position at);
  // A variable that another block has bound.
  void use_borrowed(std::string_view name, Position at);
  // After `use_free`: the code around it shows a fault, unless the page has such a global.
  void suspect(UnboundName name);

  // Adds the free names that stand for a known one, or that a list of imports has left out.
  void add_unbound(const Docs& docs, ExampleUses& uses) const;

 private:
  struct Name : Position {
    std::string text;
    Binder binder = Binder::variable;
    size_t bound_before = 0;  // how many names
    std::optional<Symbol> module;
    std::string path;  // of the module that it is imported from
    bool is_plain_function = false;
  };
  struct Loneliness {
    bool is_only_gap = false;       // of its block
    bool is_only_variable = false;  // among those gaps
    bool is_whole = false;          // its block takes no other name even from the page, and no other block has it
    bool is_out_of_reach = false;   // only another function binds it
  };
  Loneliness loneliness_of(const Name& free, const std::vector<Name>& gaps, const Docs& docs) const;
  std::vector<Name> gaps(const StringSet& known) const;
  bool is_used_in_its_block(const Name& bound) const;
  bool is_used_after(const Name& bound) const;
  bool lacks_its_prefix(const Name& free, const Name& bound) const;
  Place habit_like(const Name& free) const;
  Place name_ending_otherwise(const Name& free) const;
  bool is_ever_used(const Name& bound) const;
  std::optional<UnboundName> misspelling(const Name& free, const Docs& docs) const;
  std::optional<UnboundName> omission(const Name& free, const Docs& docs, Loneliness alone) const;
  bool is_abridged(const Name& free) const;
  std::optional<UnboundName> known_omission(const Name& free, const Docs& docs) const;
  std::optional<UnboundName> standard_omission(const Name& free, const Docs& docs) const;
  std::optional<UnboundName> mix_up(const Name& free, const Docs& docs, Loneliness alone) const;
  std::optional<UnboundName> leftover(const Name& free) const;
  static bool may_be_meant(const Name& bound, const Name& free, const Docs& docs, Loneliness alone);
  void add_suspects(ExampleUses& uses) const;

  std::vector<Name> bound_;
  std::vector<Name> free_;
  std::vector<Name> borrowed_;
  std::vector<UnboundName> suspects_;
  StringMap<std::vector<Position>> used_;
};

}  // namespace checkdocs
