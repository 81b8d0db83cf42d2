// The names that a page lists, in tables, lists, directives and code blocks.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct Listed {
  std::string_view name;  // a view into the document
  Span span;              // of the file
};

// A block's code spans, without any arguments.
std::vector<Listed> code_names(const Block& block);

// A table by its header.
struct TableView {
  const Block* table = nullptr;
  std::vector<const Block*> header;
  std::vector<std::vector<const Block*>> rows;

  // Whatever its case.
  std::optional<size_t> column(std::string_view title) const;
};
std::vector<TableView> tables_of(const Document& document);

// Each cell's code spans, or else its text.
std::vector<Listed> names_in_column(const Document& document, std::string_view title);
// Each item's first code span, or else its text, in the outermost lists directly under a heading.
std::vector<Listed> names_listed_under(const Document& document, std::string_view heading);
// What the directives of this name, in any domain, describe.
std::vector<Listed> names_of_directives(const Document& document, std::string_view directive);

// A run of names that may be meant as the whole of something: a column, a row, a list or a code block.
struct Listing {
  struct Entry {
    Listed listed;
    bool stands_alone = false;  // it is its line's, cell's or item's own name, and not a word in passing
  };

  const Block* block = nullptr;
  std::string_view owner;  // a row's first cell, or the class that a code block defines
  std::vector<Entry> entries;
  bool is_abridged = false;  // by an ellipsis
};
std::vector<Listing> listings_of(const Document& document);

}  // namespace checkdocs
