// A project's own checks, as its config states them. docs/configuration.md describes each key.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/strings.h"
#include "config/graph_spec.h"
#include "config/set_spec.h"
#include "config/support_spec.h"
#include "config/term.h"
#include "config/test_terms.h"

namespace checkdocs {

// Sends the findings of some rules, in some files, to a section of the report.
struct SectionRoute {
  std::string section;
  std::vector<std::string> rules;  // ids and families; empty means any
  std::vector<std::string> files;  // empty means any
};

// Globs outside any check, which are expected to match a file.
struct ExpectedFiles {
  Origin origin;
  std::vector<std::string> globs;
};

struct Comparison {
  Term term;
  SetSpec every;
  SetSpec is_in;
  bool both_ways = false;
  bool ordered = false;
};

// Wherever these pages spell a set out, they must have all of it.
struct ListingRule {
  Term term;
  SetSpec set;
  FileChoice files;
  bool ordered = false;
};

// Text that must not be in some files, or must be.
struct TextRule {
  Term term;
  std::string rule;  // the id that reports it
  FileChoice files;
  std::vector<Regex> forbid;
  Pairs words;  // forbidden too, each with what to write instead
  std::optional<Regex> allow;
  std::optional<Regex> near;
  std::optional<Regex> unless_near;
  std::optional<std::string> replacement;
  std::optional<Regex> require;
  std::string subject;  // of what `require` finds missing
};

// A key of a data file has a value.
struct KeyExpectation {
  Term term;
  FileChoice files;
  std::vector<std::string> keys;
  std::string value;     // `{branch}` stands for the branch
  bool is_part = false;  // the value need only contain it
  std::vector<std::string> branches;
  std::string from_version;
};

// The values that the docs may give to a keyword of a call.
struct KeywordRule {
  Term term;
  FileChoice files;
  std::string call;
  std::string keyword;
  SetSpec accepts;
};

struct Policy {
  std::vector<SectionRoute> routes;
  StringMap<std::vector<std::string>> section_needs;  // globs without which a section's checks have no subject
  std::vector<ExpectedFiles> expected_files;
  std::vector<std::pair<std::string, Origin>> module_origins;
  NamedSets sets;
  std::optional<HarnessSpec> harness;
  std::vector<Comparison> comparisons;
  std::vector<ListingRule> listings;
  std::vector<SupportTableSpec> support_tables;
  std::vector<TextRule> text_rules;
  std::vector<KeyExpectation> expectations;
  std::vector<KeywordRule> keywords;
  std::vector<TestRule> test_rules;
  std::vector<EvidenceRule> evidence_rules;
  GraphSpec graph;
};

// The top-level keys that `read_policy` reads.
std::vector<std::string> policy_keys();
// Adds one config file's sets and checks.
void read_policy(const Setting& root, Policy& policy);

}  // namespace checkdocs
