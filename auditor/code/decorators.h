// Whether a Python decorator leaves a function's parameters as they are.
#pragma once

#include <string_view>

#include "code/syntax.h"

namespace checkdocs {

// One of the standard library's, or another well-known one, by the last part of its name.
bool is_transparent_decorator(std::string_view name);

// Whether a `def` that is a decorator, or makes one, only ever gives back the function, or a wrapper that hands it
// `*args, **kwargs` untouched.
bool passes_calls_through(Node function);

}  // namespace checkdocs
