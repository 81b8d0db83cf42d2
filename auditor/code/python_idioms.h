// Shapes of Python that show an example not to mean what it seems to.
#pragma once

#include "code/syntax.h"

namespace checkdocs {

// Whether the code around a node expects that it may not work.
bool is_guarded(Node node);

// A block that is nothing but `Name(...)` is how an object prints.
bool is_printed_object(Node root);

}  // namespace checkdocs
