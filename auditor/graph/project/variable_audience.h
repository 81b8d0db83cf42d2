// Whom an environment variable is for, as far as the code shows.
#pragma once

#include <string_view>

#include "graph/project/environment.h"

namespace checkdocs {

// Whether users could be meant to set it: the product proper reads it, and it is neither private nor the platform's.
bool is_setting(const VariableRead& read, const Codebase& code);

// The first words that make a variable the project's own: its name, and those of its top packages, in capitals.
StringSet project_prefixes(const Codebase& code);

// Whether its name, or the code and comment before its read, make it an aid to those who debug or tune the product.
bool is_diagnostic(const VariableRead& read);

// Whether it is read only where another variable is not set, as an old name is.
bool is_second_name(const VariableRead& read);

// Whether the product, or the build of its docs, sets it: then it is a message to itself.
bool is_set_by_product(const VariableRead& read, const Codebase& code);

// Whether its file says that it, or the parameter named after it, is deprecated or gone.
bool is_retired(const VariableRead& read);

// Where a message of the product tells users to set it. Null if none does.
Place offered_in_message(std::string_view variable, const Codebase& code);

// Whether the project's CI workflows, or the settings of its test runner, set it.
bool is_set_by_harness(std::string_view variable, const Codebase& code);

// Whether it is read into a module's variable that has a docstring, which autodoc shows beside the read.
bool has_attribute_docstring(const VariableRead& read);

// Where the code tells users of it: an option's help, a public docstring or a header's Doxygen comment. Null if
// nowhere.
Place described_in_code(std::string_view variable, const Codebase& code);

}  // namespace checkdocs
