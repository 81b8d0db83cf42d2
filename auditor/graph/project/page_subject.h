// Docs also show how to build the reader's own project, or a neighbour's. These tell which a page is about.
#pragma once

#include "graph/docs.h"

namespace checkdocs {

// Whether a page tells how to install, build or work on the package in `folder`, as its README or an install guide
// does.
bool is_setup_page(const File& page, std::string_view folder = {});

// Whether a page is for those who work on the project, or for their coding assistants. The files, tests and tasks
// that it names are this repository's, and the code that it shows is there for its style or its idea.
bool is_contributor_page(const File& page);

// Whether a page stands among the files that it describes, and not in a manual.
bool is_beside_code(const File& page);

// Whether a page sets out a design, whose code is abridged and may be ahead of the real one or behind it.
bool is_design_page(const File& page);

}  // namespace checkdocs
