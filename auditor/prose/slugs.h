// The fragments that renderers make of a page's headings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

enum class Renderer {
  github,  // and MyST's heading anchors
  gitlab,
  mkdocs,
  docutils,
  jupyter,
  pandoc,
};

// In lower case, and without the number that a repeated heading gets.
std::string slug_of(std::string_view heading, Renderer renderer);

// Every fragment that a heading may get; the plain reading of each comes first. `text` is the file's.
struct Slug {
  std::string name;
  Span span;
  bool is_variant = false;
};
std::vector<Slug> heading_slugs(const Document& document, std::string_view text, Renderer renderer);

// By Unicode's rules.
std::string lower_case(std::string_view text);

}  // namespace checkdocs
