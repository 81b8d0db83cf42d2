// How a config states a project's conventions for its tests. docs/test-rules.md describes each key.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/set_spec.h"

namespace checkdocs {

// One thing that is true or false of a file, class, test or call. Each kind is named after its key.
struct Clause {
  enum class Kind {
    named,
    defines,
    takes,
    calls,
    reaches,
    hook_calls,
    uses,
    covers,
    is,
    text,
    code,
    only_asserts,
    passed_to,
    passes,
    argument,
    at_most,
  };
  struct Bound {
    std::string keyword;
    std::string dtype;  // empty: whatever it is
    double value = 0;
  };

  Kind kind = Kind::named;
  std::vector<std::string> words;  // of `argument`, its keyword or position
  std::optional<Regex> pattern;
  std::vector<Bound> bounds;
};

// All of its clauses hold.
using Condition = std::vector<Clause>;

// Which files, classes, tests or calls an entry is about.
struct TestChoice {
  enum class Each { file, type, test, call };

  Each each = Each::test;
  FileChoice files;
  std::vector<std::string> tests;    // globs for the names of tests; empty means what the frameworks collect
  std::vector<std::string> callees;  // of `call`
  Condition when;
  Condition unless;
};

struct TestRule {
  Term term;
  TestChoice choice;
  Condition must;
  Condition must_not;  // with neither, the calls are forbidden
};

// Some ops need a test among those chosen, or an entry in some data files.
struct EvidenceRule {
  Term term;
  std::optional<SetSpec> ops;  // none: every registered op
  TestChoice choice;
  std::string case_key;  // the key that names the op, in a data file's entries
  std::vector<std::string> devices;
  std::vector<std::string> dtypes;
};

TestRule read_test_rule(const Setting& entry);
EvidenceRule read_evidence_rule(const Setting& entry, const NamedSets& sets);

}  // namespace checkdocs
