#pragma once

#include <string>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

// Words of a page that are spelled like a path, a name in code, or a line of a file. Whether they are ours is for the
// rules to say.
struct Mention {
  enum class Kind { path, name, line };
  enum class Form {
    span,  // all of a code span, or the name that it starts with
    role,  // the target of a Sphinx role for an object, file or variable
    tree,  // an entry of a drawn file tree
    word,  // in prose, a label or front matter, with no markup
    code,  // one token of a code block or of a longer span
  };

  Kind kind = Kind::name;
  Form form = Form::word;
  std::string text;  // as the page spells it
  Span span;
  BlockId block = no_block;
  size_t offset = 0;  // in the block's text

  std::string path;  // a tree's entry under its parents; the file of a line
  Span lines;        // the first and last line
  std::string role;
  std::string link;          // the address on a forge that it is the text of
  bool is_called = false;    // `name(`
  bool is_assigned = false;  // `name=`
  bool is_suffix = false;    // `.name`: a member of something that is not spelled out
};

// In reading order.
std::vector<Mention> find_mentions(const Document& document);

// Whether a Sphinx role holds a name or a path.
bool is_code_role(std::string_view role);

// Whether a name has one of the words from which authors make up examples: `my_op`, `some-package`.
bool is_made_up(std::string_view name);

// Whether a name ends like a file's, in a suffix that is rarely an attribute.
bool has_file_suffix(std::string_view name);

}  // namespace checkdocs
