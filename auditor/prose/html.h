// The words of HTML, as docs write it: forgiving, and with no tree.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct HtmlToken {
  enum class Kind { text, open, close, comment };

  Kind kind = Kind::text;
  Span span;                       // in the file
  std::string name;                // of a tag, in lower case
  std::vector<Option> attributes;  // names in lower case, values with their entities resolved
  Excerpt text;                    // of a comment; or text, with its entities resolved and its lines unindented

  const Excerpt* attribute(std::string_view attribute_name) const;
};

// A `<placeholder>` that is no element of HTML stays text. Scripts and styles have no content.
std::vector<HtmlToken> tokenize_html(const Excerpt& html, bool keep_indentation = false);

struct Entity {
  size_t size = 0;  // as written
  std::string text;
};
// The entity that `text` starts with.
std::optional<Entity> entity_at(std::string_view text);
Excerpt resolve_entities(const Excerpt& text);

}  // namespace checkdocs
