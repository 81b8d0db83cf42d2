// A name that an example never binds is mostly the reader's to supply, but not if the code around it says otherwise.
#pragma once

#include <optional>

#include "graph/examples/examples.h"

namespace checkdocs {

struct ScopeClue {
  UnboundName::Kind kind;
  Node witness;
  std::string meant;
};

// For a Python identifier that nothing in reach has bound so far.
std::optional<ScopeClue> clue_about(Node name);

// For `self.name`: where its class sets an attribute that is one letter from this one.
Node attribute_like(Node attribute);

// Whether it stands in the body of a method, from where the names of the class are out of reach.
bool is_in_method(Node name);
// Whether it stands directly in the body of a class.
bool is_in_class_body(Node node);

}  // namespace checkdocs
