// The part that a unit of a test file plays for pytest and unittest.
#pragma once

#include <string_view>

#include "code/outline.h"

namespace checkdocs {

bool is_test_function(const Outline& outline, const Unit& unit);
// It has tests, or its name says that it inherits some.
bool is_test_class(const Outline& outline, UnitId id);
bool is_fixture(const Unit& unit);
// It runs around every test of its class or module: `setUp` and its kin, or a fixture with `autouse`.
bool is_hook(const Unit& unit, std::string_view text);
bool is_hook_name(std::string_view name);

}  // namespace checkdocs
