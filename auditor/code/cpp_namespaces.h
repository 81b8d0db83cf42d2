// The namespaces of a C++ file, from its brackets. In a syntax tree one error can end a namespace early, and so give
// every later declaration the wrong name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace checkdocs {

struct NamespaceLayout {
  struct Namespace {
    std::string name;  // perhaps `a::b`, or a macro that opens it or stands for it; empty if it has none
    Span name_span;
    Span body;
    size_t parent = 0;
    bool is_inline = false;
  };

  std::vector<Namespace> namespaces;  // the global one, then the others in order
  std::vector<Span> bodies;           // of the classes, functions and initialisers directly inside them, in order

  size_t namespace_at(size_t offset) const;
  bool is_in_a_body(size_t offset) const;
};

NamespaceLayout find_namespaces(std::string_view text);

}  // namespace checkdocs
