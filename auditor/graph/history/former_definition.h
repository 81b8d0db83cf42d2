#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/history/history.h"

namespace checkdocs {

// What a name was just before its removal, as far as the lines around it show.
struct FormerDefinition {
  bool is_variable = false;         // a field, an attribute or a parameter; no function, type or constant
  bool is_borrowed = false;         // it only wrapped, or stood in for, another project's thing of the same name
  std::vector<std::string> owners;  // the classes and functions around it, innermost first
  std::string rebased_class;        // the one of them that the same commit gave other bases
  std::vector<std::string> heirs;   // the packages from which its file began to import what it used to define
};

const FormerDefinition& former_definition(std::string_view name, const Removal& removal, const Codebase& code);

}  // namespace checkdocs
