// What the docs say that a default or a constant is. `NAME=1` alone is a usage, and claims nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

// Views into the text that was searched.
struct DefaultPhrase {
  std::string_view subject;  // empty if it is about whatever the text describes
  std::string_view value;    // without backticks
  bool is_exact = false;     // a plain value with no unit or condition; any other can agree, but cannot differ
};
// In text whose code stands in backticks, as a docstring's does.
std::vector<DefaultPhrase> find_defaults(std::string_view text);

struct StatedValue {
  std::string name;  // a variable, option, flag, parameter or constant
  Excerpt value;
  BlockId block = no_block;
  size_t offset = 0;  // in the block's text
  bool is_exact = false;
  bool is_default = true;  // otherwise it is a constant's value
};

struct StatedValues {
  std::vector<StatedValue> all;
};
StatedValues read_stated_values(const Document& document);

}  // namespace checkdocs
