// The names that Python and C++ code lists: in the arguments of calls and decorators, and in variables.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct ListedName {
  std::string text;  // a string's value, or a dotted name
  Node node;
};

// Whether a glob matches a dotted or scoped name, or its last parts.
bool name_matches(std::string_view glob, std::string_view name);

// What a Python name stands for: the last value that the top of its file assigns to it. Any other node is itself.
Node value_behind(Node node);

// The pairs of a Python dict, with those that it spreads; and the value under a string key.
std::vector<Node> pairs_of(Node dict);
Node value_under(Node dict, std::string_view key);

// A string or a dotted name; or each of those in a list, a tuple, a set or a dict's keys, also through variables.
std::vector<ListedName> names_in(Node value);

// `argument` is a keyword or a position; empty means the first. A decorator without it lists what it decorates.
std::vector<ListedName> names_passed_to(const Tree& tree, const std::vector<std::string>& callees,
                                        std::string_view argument);

// What is assigned, added or appended to these variables, anywhere in the file.
std::vector<ListedName> names_assigned_to(const Tree& tree, const std::vector<std::string>& variables);

}  // namespace checkdocs
