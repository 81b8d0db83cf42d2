// Readers for the build files that have no grammar here. Everything returned is a view into the text given.
#pragma once

#include <string_view>
#include <vector>

namespace checkdocs {

// A key of setup.cfg, tox.ini or pytest.ini. A section's own line is an entry with no key.
struct IniEntry {
  std::string_view section;
  std::string_view key;
  std::string_view value;  // with its continuation lines
};
std::vector<IniEntry> read_ini(std::string_view text);

struct CMakeCall {
  std::string_view name;                    // in any case
  std::vector<std::string_view> arguments;  // without their quotes
  bool is_conditional = false;              // inside an `if`, a loop, a function or a macro
};
std::vector<CMakeCall> read_cmake(std::string_view text);

struct Makefile {
  std::vector<std::string_view> targets;  // patterns and variables too, as written
  std::vector<std::string_view> includes;
  bool makes_rules = false;  // with `$(eval)`
};
Makefile read_makefile(std::string_view text);

}  // namespace checkdocs
