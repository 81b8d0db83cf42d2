// The one model that Markdown, MyST, RST, notebooks and SVG all become. It is syntactic: it depends on one file's text
// alone. Every Span outside an Inline is a range of that file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/excerpt.h"
#include "base/language.h"

namespace checkdocs {

// An index into `Document::blocks`.
using BlockId = size_t;
inline constexpr BlockId no_block = static_cast<BlockId>(-1);

// A marked range of a block's text. They are sorted by their start, and may nest.
struct Inline {
  enum class Kind {
    code,  // a code span, an RST literal, <code>
    strong,
    emphasis,
    struck,
    math,
    link,   // the range is its words; a bare URL is a link too
    image,  // the range is its alt text
    role,   // the range is its title, or else its content. RST's default role has an empty name
  };

  Kind kind = Kind::code;
  Span range;        // of `Block::text`
  std::string role;  // "func", "py:func", "ref"
  Excerpt target;    // of a link or image; of a role, the part in <> or else all of it, with any ~ or !
};

struct Option {
  std::string name;
  Excerpt value;
};

struct Block {
  enum class Kind {
    // Prose: `text` is what a reader sees, without markup, and has `inlines`. Line breaks stay "\n".
    heading,    // `level` from 1
    paragraph,  // also a term, caption or line of a line block, and the text of raw HTML
    cell,       // all of a cell's prose; it has children only for code and directives in it
    label,      // one <text> of an SVG
    // Verbatim: `text` is the content, without its indentation.
    code,  // `name` is the language as written, or empty. A doctest block is "pycon"
    math,
    comment,
    front_matter,
    // Containers.
    list,  // `level` is 1 if it is numbered
    item,  // also a definition, or a field with its `name`
    quote,
    table,  // of rows, of cells; however it was written, list-table, csv-table and <table> too
    row,    // `level` is 1 in the header
    // RST and MyST directives, MkDocs admonitions and tabs, and `::: name` (named "mkdocstrings"). A body of prose or
    // code becomes children; any other (toctree, autosummary, raw) stays in `text`.
    directive,
  };

  Kind kind = Kind::paragraph;
  BlockId parent = no_block;
  BlockId section = no_block;  // the heading that it stands under; for a heading, the one above it in rank
  Span span;                   // all of it, markup and children included
  int level = 0;
  std::string name;
  Excerpt text;
  std::vector<Inline> inlines;
  Excerpt argument;             // of a directive, with a line for each signature; of a fence, what follows the language
  std::vector<Option> options;  // of a directive

  bool is_prose() const { return kind <= Kind::label; }
  const Excerpt* option(std::string_view option_name) const;
};

// A target as the source writes it, once: a reference-style link's stands in its definition. Roles and directives are
// not listed here.
struct Link {
  enum class Kind {
    link,
    image,
    named,  // RST's `name`_, which wants an Anchor or a section title of the same page
  };

  Kind kind = Kind::link;
  Excerpt target;  // escapes and entities are resolved; percent signs are not
  BlockId block = no_block;
  bool is_html = false;  // from an attribute, which no site generator rewrites
};

// A name that a page gives to a place, other than by a heading's words.
struct Anchor {
  enum class Kind {
    id,      // id=, name=, {#id}
    label,   // RST's `.. _name:` and MyST's `(name)=`, which are project-wide
    target,  // RST's named URLs, inline targets, footnotes and citations
  };

  Kind kind = Kind::id;
  std::string name;  // as written
  Span span;
};

struct Document {
  Language language = Language::markdown;
  std::vector<Block> blocks;  // in reading order, a parent before its children
  std::vector<Link> links;
  std::vector<Anchor> anchors;
  std::string problem;  // why it, or a part, was skipped

  BlockId id_of(const Block& block) const { return static_cast<BlockId>(&block - blocks.data()); }
  const Block* at(BlockId id) const { return id < blocks.size() ? &blocks[id] : nullptr; }
  // The first block after `id` that is not inside it.
  BlockId end_of(BlockId id) const;
  std::vector<const Block*> children(const Block& block) const;
  const Block* enclosing(const Block& block, Block::Kind kind) const;
};

// Never fails: what cannot be read is left out, and named in `problem`.
Document parse_document(Language language, std::string_view text);

}  // namespace checkdocs
