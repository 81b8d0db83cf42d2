// The Python, C++ and TOML that a page or a docstring shows, as a reader would run it.
#pragma once

#include <vector>

#include "prose/document.h"

namespace checkdocs {

struct Snippet {
  enum class Form {
    unlabelled,  // its language is a guess: it may be output or pseudo-code
    labelled,
    prompted,  // one statement of an interactive session
  };

  Language language = Language::python;
  Form form = Form::labelled;
  Excerpt code;  // without prompts, output and IPython's magics
  bool is_shown_to_fail = false;
  bool may_go_on = false;  // the lines without a prompt that follow it close a bracket that they did not open
};

// None if the block is in another language; one for each statement of a session.
std::vector<Snippet> snippets_of(const Document& document, const Block& block);

// The statements after a docstring's `>>>` prompts, and its fences, code blocks and literal examples of Python.
std::vector<Snippet> snippets_in_docstring(const Excerpt& docstring);
bool may_hold_snippets(std::string_view text);

// The C++ between `@code` and `@endcode`, in comments or on a Doxygen page.
std::vector<Snippet> snippets_in_doxygen(const Excerpt& text);

// Whether a comment on the line at `offset`, or alone on the line above, says that the code does not work.
bool is_marked_as_failing(std::string_view code, size_t offset);

}  // namespace checkdocs
