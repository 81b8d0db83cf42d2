// The steps of a pipeline that a Python class or function is made of.
#pragma once

#include <string>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct Step {
  std::string owner;
  std::string name;
  Node node;
  // If the pipeline lists a private wrapper, `name` is the last step that it runs, and these are it and the others.
  std::vector<std::string> other_names;
};

// For each top-level class or function that a glob matches, in order: the project's functions that it lists, or if it
// lists none, those that it imports and calls. `package` is the project's top-level Python package.
std::vector<Step> read_steps(const Tree& tree, const std::vector<std::string>& owners, std::string_view package);

}  // namespace checkdocs
