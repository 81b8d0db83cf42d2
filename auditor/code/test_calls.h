// The calls and assertions of a Python test file, in the detail that a project's test rules ask about.
#pragma once

#include <string_view>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct TestCalls {
  std::vector<Node> calls;       // in source order
  std::vector<Node> assertions;  // `assert` statements, and calls of `assert*`
  std::vector<Node> functions;
};
TestCalls read_test_calls(const Tree& tree);

std::vector<std::string_view> parameter_names(Node function);

// The calls that receive a call's result: as an argument, or through the variable that it is assigned to.
std::vector<Node> receivers_of(Node call);

// A number that an expression takes, and the dtype of the row of parameters that it comes from, if any.
struct NumberValue {
  double value = 0;
  Span span;
  std::string_view dtype;
};
// For a literal, a variable that is assigned one, or a parameter that a decorator fills; otherwise none.
std::vector<NumberValue> numbers_of(Node expression);

}  // namespace checkdocs
