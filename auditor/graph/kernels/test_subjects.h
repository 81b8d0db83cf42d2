// The files, classes, tests and calls that a project's test rules are about, each with the code that it draws on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/syntax.h"
#include "config/test_terms.h"
#include "graph/kernels/test_suite.h"

namespace checkdocs {

struct TestSubject {
  Place place;  // of its name
  std::string_view name;
  Span extent;
  const Unit* unit = nullptr;      // for a call, the function around it; null for a file
  Node call;                       // if it is one
  std::vector<const Test*> tests;  // that it is, has, or stands in
  // Units of the test side.
  std::vector<const Vertex*> own;     // its own text
  std::vector<const Vertex*> scope;   // those, and the helpers, fixtures and hooks that they bring in
  std::vector<const Vertex*> set_up;  // the set-up hooks that run before it, and their helpers

  const File& file() const { return *place.file; }
};

// Those that a choice's `each`, `tests` and `callees` pick in one file. Its conditions are not applied.
std::vector<TestSubject> subjects_of(const File& file, const TestChoice& choice, const Codebase& code);

// Whether a dotted name in a file matches a glob: as written, as imported, or for a glob with no dot by its last part.
bool name_matches(const std::vector<std::string>& globs, std::string_view name, const File& file);

}  // namespace checkdocs
