// Small readings of Python and C++ expressions that every extractor needs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "code/syntax.h"

namespace checkdocs {

// The value of a string literal, or of adjacent ones, with escapes left as written. Nothing for any other node, or for
// an f-string with a placeholder.
std::optional<std::string> string_value(Node node);

// Where a string literal's content lies, inside its prefix and quotes; any other node's own span.
Span content_span(Node node);

// A call's nth positional argument, or the value of a Python keyword argument.
Node positional_argument(Node call, size_t index);
Node keyword_argument(Node call, std::string_view keyword);
// Either, as a config names it: by its keyword, or by its position in digits.
Node argument_of(Node call, std::string_view argument);

// The last part of a dotted or scoped name: `c` of `a.b.c`, `a::c` and `a->c`.
std::string_view last_name(std::string_view name);

}  // namespace checkdocs
