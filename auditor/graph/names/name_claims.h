#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/docs.h"
#include "prose/mentions.h"
#include "prose/stance.h"

namespace checkdocs {

// What a page's mentions of paths, names and lines claim, as far as the page alone can tell.
class NameClaims {
 public:
  NameClaims(std::string_view path, const Document& document);

  const Document& document() const { return *document_; }
  const std::vector<Mention>& mentions() const { return mentions_; }
  // The few hundred around one of them, so that asking about each does not cost the square of a huge page.
  std::span<const Mention> mentions_near(const Mention& mention) const;
  const Block& block_of(const Mention& mention) const { return document_->blocks[mention.block]; }

  // Why a mention need not exist in this repository today: it is of the past, a plan, the reader's own, or another
  // project's. Nothing if it has no such excuse.
  std::optional<std::string> excuse(const Mention& mention) const;
  // The same, without regard to what the page defines or creates elsewhere.
  std::optional<std::string> excuse_of_passage(const Mention& mention) const;
  // Whether the sentence only offers the mention as an example, which may be made up, or says that we lack it.
  bool is_illustration(const Mention& mention) const;
  // Whether the paragraph or directive that follows its own speaks of the past.
  bool precedes_a_notice(const Mention& mention) const;
  // Whether the page's own code binds a name.
  bool defines(std::string_view name) const { return own_names_.contains(name); }
  bool is_record() const { return is_record_; }
  // The package from which the page's Python imports a name, or to which its sentence credits it; else empty.
  std::string_view package_of(const Mention& mention) const;
  // The words of the mention's sentence, or its line of code, before and after it.
  std::string_view lead(const Mention& mention) const;
  std::string_view trail(const Mention& mention) const;

 private:
  Span surroundings(const Mention& mention) const;
  void read_own_names(const Block& code);
  bool is_created_here(const Mention& mention) const;
  bool is_output(const Mention& mention) const;
  bool continues_the_past(const Mention& mention) const;
  bool is_of_another_language(const Mention& mention) const;

  std::string path_;
  const Document* document_;
  std::vector<Mention> mentions_;
  Stances stances_;
  bool is_record_;
  StringSet own_names_;  // that the page's code binds
  StringMap<std::string> imports_;
  StringSet own_files_;  // that the page has the reader make, by their last components
};

// The names that the docs themselves declare, in Sphinx directives. Some describe a protocol, and have no code.
class DeclaredNames {
 public:
  explicit DeclaredNames(const Docs& docs);
  bool contains(std::string_view last_name) const { return names_.contains(last_name); }

 private:
  StringSet names_;
};

// Use it as `page.facts(read_name_claims)`.
inline NameClaims read_name_claims(const File& page) { return {page.path(), page.document()}; }

}  // namespace checkdocs
