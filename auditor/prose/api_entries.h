// The entries of an API reference: places where a page says "this exists, and here is its signature".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct ApiEntry {
  enum class Form {
    directive,  // written by hand in one of Sphinx's domains, so nothing checks it
    generated,  // autodoc, autosummary, mkdocstrings and Breathe: the build looks the name up
    heading,
    item,  // the code span that a list item or a table's row starts with
  };

  Form form = Form::directive;
  Language language = Language::other;  // `other` if the markup does not say
  std::string kind;                     // "function", "class", "module", "struct"; empty if the markup does not say
  BlockId block = no_block;
  Excerpt text;
  Span name_range;                     // of `text`, as is the next
  std::optional<Span> argument_range;  // between the parentheses
  bool is_member = false;              // written as `.name` or `__init__`, of the class that a heading names

  std::string_view name() const { return text.view(name_range); }
  bool is_marked_up() const { return form == Form::directive || form == Form::generated; }
};

struct ApiEntries {
  std::vector<ApiEntry> all;  // in reading order
};

ApiEntries read_api_entries(const Document& document);

}  // namespace checkdocs
