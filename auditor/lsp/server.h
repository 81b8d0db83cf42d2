#pragma once

#include "engine/request.h"

namespace checkdocs::lsp {

// Speaks the Language Server Protocol on two descriptors until `exit` or the end of the input. Returns the exit code.
int run_server(Request request, int input, int output);

}  // namespace checkdocs::lsp
