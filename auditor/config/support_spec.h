// How a config says what a project's table of supported ops must hold.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/set_spec.h"

namespace checkdocs {

// Something that is true or false of one row. Every part that is given must hold.
struct RowCondition {
  std::vector<std::string> all;  // sets that have the row's op
  std::vector<std::string> any;
  std::vector<std::string> none;
  std::optional<Regex> note;
  std::optional<Regex> heading;  // the group row or page heading above it
  Pairs cells;                   // by column
};

struct SupportTableSpec {
  struct Case {
    RowCondition condition;
    std::optional<std::string> value;  // nothing: it cannot be decided
    std::optional<Severity> severity;
  };
  struct Column {
    std::string header;
    Origin origin;
    std::vector<Case> cases;  // the first that holds decides
  };
  struct RowRule {
    Term term;
    RowCondition when;
    RowCondition then;
  };

  Term term;
  FileChoice files;
  std::string op_column;
  std::string note_column;
  Pairs aliases;                          // an op's name in the code, and its row's
  std::vector<std::string> needs_row;     // sets
  std::vector<std::string> needs_no_row;  // globs of ops
  std::vector<std::string> tested;        // sets; empty means that rows need no test
  std::vector<Column> columns;
  std::vector<RowRule> row_rules;
};

// How a project's tests run an op: they hand it to one function, whose flags choose the modes.
struct HarnessSpec {
  Origin origin;
  FileChoice files;
  std::string check;
  // A dict from a test's name, or a tuple of names that ends with a method's, to a dict with the three keys below.
  std::string table;
  std::string ops_key;
  std::string cases_key;
  std::string failing_key;
};

SupportTableSpec read_support_table(const Setting& entry, const NamedSets& sets);
HarnessSpec read_harness(const Setting& entry);

}  // namespace checkdocs
