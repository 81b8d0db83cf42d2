// Tests that hand an op to one checking function, whose flags choose the modes in which it runs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "code/syntax.h"

namespace checkdocs {

struct HarnessNames {
  std::string_view check;
  std::string_view table;  // of parameterized tests; may be empty, as may its keys
  std::string_view ops_key;
  std::string_view cases_key;
  std::string_view failing_key;
};

// One op, in one call of the checking function.
struct HarnessRun {
  enum class Fate { passes, partly_fails, fails };  // as the test expects; a skipped test fails

  std::string op;  // as the test spells it
  Node node;
  std::string_view test;
  Fate fate = Fate::passes;
  Node call;        // in the test
  Node inner_call;  // of the checking function, if the test calls a helper that wraps it

  // A flag's value, or `otherwise` if the call leaves it out. Nothing if it is computed.
  std::optional<bool> flag(std::string_view name, bool otherwise) const;
};

// An op is under test if the table or the call names it outright, or if the checked function calls it and the test is
// named after it: the other ops there only prepare its input.
std::vector<HarnessRun> read_harness_runs(const Tree& tree, const HarnessNames& names);

}  // namespace checkdocs
