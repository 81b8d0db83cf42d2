// What a page's roles and directives say exists, other than the objects of the code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct Reference {
  enum class Kind {
    label,
    term,
    page,
    contents,  // an entry of a toctree
    contents_pattern,
    file,  // to show or download
    image,
    include,  // a file whose markup becomes part of the page
    snippet,  // the same for MkDocs, which looks in other folders
  };

  Kind kind = Kind::label;
  Excerpt target;
  BlockId block = no_block;
};

struct References {
  std::vector<Reference> all;
};
References read_references(const Document& document);

// How Sphinx and docutils compare labels, terms and reference names.
std::string reference_key(std::string_view name);

// The names of the labels and targets that some text defines, found without parsing it: it may be a docstring, or an
// old version of a page. They are views into it.
std::vector<std::string_view> scan_labels(std::string_view text);

}  // namespace checkdocs
