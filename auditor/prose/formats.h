// The readers behind `parse_document`. Each appends to the document.
#pragma once

#include <string_view>

#include "prose/document.h"

namespace checkdocs {

// The work that one file's Markdown may take, in about nanoseconds.
inline constexpr size_t markdown_budget = 300'000'000;

// GitHub's Markdown, with the extensions of MyST, MkDocs and MDX all on: a file does not say which it is for.
void parse_markdown(const Excerpt& text, Document& document, size_t& budget);
void parse_notebook(std::string_view text, Document& document);
void parse_svg(std::string_view text, Document& document);

}  // namespace checkdocs
