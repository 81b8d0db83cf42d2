// How a config says where a set's names come from. graph/sets.h finds them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/regex.h"
#include "config/term.h"

namespace checkdocs {

using Pairs = std::vector<std::pair<std::string, std::string>>;

struct SetSource {
  // Each but `paths` is named after the key that chooses it, whose value is in `values`.
  enum class Kind {
    paths,
    names,
    from,
    files_of,
    pattern,
    key,
    mentions,
    call,
    registered_by,
    variable,
    members,
    steps_of,
    environment,
    flag,
    partly_failing,
    column,
    list_under,
    directive,
  };

  Kind kind = Kind::paths;
  Origin origin;
  std::vector<std::string> values;
  FileChoice files;
  std::string repository;  // of `paths`: a linked one
  std::optional<Regex> pattern;
  std::string argument;             // of a call: a keyword or a position
  Pairs where;                      // of a variable: what a dict's value must hold
  std::vector<std::string> states;  // of a flag: on, off, undecided

  // Applied in this order.
  std::optional<Regex> within;
  std::vector<std::string> only;
  std::vector<std::string> except;
  std::vector<std::pair<Regex, std::string>> rewrites;
  Pairs aliases;

  std::string title;  // what findings call it
  bool is_optional = false;
};

// The union of its sources.
struct SetSpec {
  std::string name;  // empty if it is written in place
  std::vector<SetSource> sources;
};

using NamedSets = std::map<std::string, SetSpec, std::less<>>;

// Adds the sets under `[set]`; each replaces an earlier one of its name.
void read_named_sets(const Setting& table, NamedSets& sets);
// A set's name, a source, or a list of these.
SetSpec read_set(const Setting& setting, const NamedSets& sets);
std::vector<std::string> read_set_names(const Setting& setting, const NamedSets& sets);

Pairs read_pairs(const Setting& table);

}  // namespace checkdocs
