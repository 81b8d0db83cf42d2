// What an entry in a list of parameters may be, if it is no parameter.
#pragma once

#include <string_view>
#include <vector>

#include "rules/api/signatures/parameter_lists.h"

namespace checkdocs::rules {

// Whether only its shape makes it an entry: it is a remark, a value or a heading, unlike those that name parameters.
bool is_out_of_style(const DocumentedParameter& entry, const Documented& documented,
                     const std::vector<Parameter>& real);

// Whether it tells of a key, a field or an item of an argument. `body` is the function's, or the class's.
bool is_part_of_an_argument(const DocumentedParameter& entry, const Documented& documented,
                            const std::vector<Parameter>& real, std::string_view body, std::string_view file);

}  // namespace checkdocs::rules
