// What the captions and lead-ins above a block say that it is about. Ask only for a claim that has already failed.
#pragma once

#include <string_view>

#include "prose/document.h"

namespace checkdocs {

// Whether a fence, a tab, a heading or the page's path gives a block to a language whose names we do not resolve.
bool is_about_another_language(std::string_view path, const Document& document, const Block& block);

// Whether a block of text is introduced as what a program prints.
bool is_sample_output(const Document& document, const Block& block);

// Whether a block or its list is introduced as files that the reader has, or that a program makes for them.
bool is_supposed_layout(const Document& document, const Block& block);

}  // namespace checkdocs
