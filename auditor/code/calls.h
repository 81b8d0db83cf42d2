// The arguments of a Python or C++ call, and whether a list of parameters takes them.
#pragma once

#include <string>
#include <vector>

#include "code/parameters.h"

namespace checkdocs {

struct Argument {
  std::string keyword;         // empty if it is passed by position
  Span span;                   // of its keyword, or else all of it
  bool is_collection = false;  // a literal list, tuple, set or dict
};

struct Call {
  std::vector<Argument> arguments;
  bool hides_positions = false;  // `*args` or an ellipsis stands for any number of them
  bool may_omit = false;         // `**kwargs` or a comment may stand for what is not shown
};

Call read_call(Node list);  // what stands between its parentheses

// One reason why a call fails.
struct Misfit {
  enum class Kind { unknown_keyword, positional_only, given_twice, too_many, missing, wrong_type };

  Kind kind = Kind::unknown_keyword;
  std::string name;  // of the keyword or the parameter
  Span span;         // of the argument, if one is at fault
};

// None if the call works. Wrong keywords come alone, since they explain whatever else is amiss.
std::vector<Misfit> misfits_of(const Call& call, const std::vector<Parameter>& parameters);

// The named parameter that takes an argument, or null.
const Parameter* receiver_of(const Call& call, size_t argument, const std::vector<Parameter>& parameters);

}  // namespace checkdocs
