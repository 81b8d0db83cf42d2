// The defaults and constants that the code gives to names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/values.h"
#include "graph/resolver/resolver.h"

namespace checkdocs {

struct KnownValue {
  Value value;
  Place place;
  bool may_be_replaced = false;  // it only tells the code to work out the real one
};
// One for each place that gives the name a value.
using KnownValues = std::vector<KnownValue>;

// With the constants that `file` sees folded in.
Value fold_in_file(const Codebase& code, const File& file, std::string_view expression);

KnownValues defaults_of_variable(const Codebase& code, std::string_view name);
KnownValues defaults_of_cmake_option(const Codebase& code, std::string_view name);
KnownValue default_of_parameter(const Codebase& code, const File& file, const Definition& function,
                                const Parameter& parameter);
// Of a class, such as a dataclass, whose constructor is made of its fields.
KnownValues defaults_of_field(const Codebase& code, const File& file, const Definition& type, std::string_view name);
KnownValues defaults_of_parameter(const Codebase& code, const Resolution& callable, std::string_view name);
KnownValues values_of_constant(const Codebase& code, const Resolution& constant);

}  // namespace checkdocs
