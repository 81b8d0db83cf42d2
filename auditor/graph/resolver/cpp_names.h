#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/resolver/answers.h"
#include "graph/resolver/cpp_index.h"

namespace checkdocs {

// C++'s half of the resolver. An object answers one question, on one thread.
class CppNames {
 public:
  explicit CppNames(const Codebase& code) : code_(code), index_(code.view<CppIndex>()) {}

  // A name as it is looked up from inside `scope`, and failing that, by its last parts.
  Resolution resolve(std::string_view name, std::string_view scope);
  Resolution member(const Symbol& owner, std::string_view name);
  Resolution as_seen_by(const Symbol& near, std::string_view name);
  Resolution in_file(const File& file, std::string_view name) const;
  void add_member_names(const Symbol& owner, std::set<std::string>& names);

  // Symbols of this name, in any scope; the likeliest few.
  std::vector<Symbol> anywhere(std::string_view name) const;
  // Every overload of a function; none if too many files might hold one.
  std::vector<Symbol> overloads_of(const Symbol& function) const { return declarations_of(function, function.name); }
  // The same, for all whose names end in `tail`, as that of `one` does.
  std::vector<Symbol> declarations_of(const Symbol& one, std::string_view tail) const;
  // The classes that a type or an alias stands for; none if they are not ours.
  std::vector<Symbol> classes_of(const Symbol& type);

 private:
  struct Search {
    std::vector<Symbol> symbols;
    bool is_complete = true;  // every file that has the word was read
  };
  template <typename Accept>
  Search search(std::string_view name, std::string_view hint, const Accept& accept) const;

  std::vector<Symbol> unqualified(std::string_view name, std::string_view scope, const File* first);
  std::vector<Symbol> meanings_of(std::vector<Symbol> symbols);
  Resolution follow(Resolution start, std::string_view rest);
  Resolution namespace_member(const Symbol& space, std::string_view name);
  Resolution class_member(const Symbol& type, std::string_view name);
  Resolution variant_member(const Symbol& type, std::string_view name) const;
  std::string why_may_exist(const Symbol& space, std::string_view name) const;

  const Codebase& code_;
  const CppIndex& index_;
  Trail trail_;
};

}  // namespace checkdocs
