#pragma once

#include <string_view>
#include <vector>

#include "code/word_table.h"
#include "graph/codebase.h"

namespace checkdocs {

// Which source files use a word, and how. Ask this first, and parse only the files that it names.
class WordIndex {
 public:
  explicit WordIndex(const Codebase& code);

  // How all source files together use the word; 0 if none has it.
  Uses uses(std::string_view word) const;
  bool is_alive(std::string_view word) const { return (uses(word) & use::alive) != 0; }
  // The files that use it in any of these ways, sorted by path.
  std::vector<const File*> files_with(std::string_view word, Uses ways = use::alive) const;
  // Where it looks defined, or else first occurs in one of these ways; the product's own files come first.
  Place place_of(std::string_view word, Uses ways = use::alive) const;

  // Every distinct word, in an order that depends on the snapshot alone.
  const std::vector<Word>& words() const { return table_.words(); }
  // False if a source file could not be read: then a word's absence shows nothing.
  bool is_complete() const { return is_complete(Language::python) && is_complete(Language::cpp); }
  bool is_complete(Language language) const { return !holds(unread_, language); }

 private:
  struct Posting {
    uint32_t file;
    uint32_t offset;
    uint32_t next;
    Uses uses;
  };
  template <typename Visit>
  void each_posting(std::string_view word, const Visit& visit) const;

  std::vector<const File*> files_;
  WordTable table_;
  std::vector<uint32_t> first_posting_;  // of each word; 0 ends a list
  std::vector<Posting> postings_;
  std::vector<Language> unread_;
};

}  // namespace checkdocs
