// The values of literals and of constant arithmetic, however Python, C++, CMake or a writer spells them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace checkdocs {

struct Value {
  enum class Kind { unknown, none, boolean, number, list, string, name };

  Kind kind = Kind::unknown;
  double number = 0;  // also of a boolean
  std::string text;   // of a string or a name; of a list, its items as they are spelled

  std::string spelled() const;
};

// The value of a named constant, or an unknown one.
using ConstantLookup = std::function<Value(std::string_view name)>;

Value fold_value(std::string_view expression, const ConstantLookup& constant = {});

enum class Agreement { same, different, unknown };

// `OFF`, `"0"` and `False` are the same. A value that only stands for "work it out later", as `None` and `"auto"` do,
// differs from nothing.
Agreement compare_values(const Value& stated, const Value& actual);

}  // namespace checkdocs
