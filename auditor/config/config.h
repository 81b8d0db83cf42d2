#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/severity.h"

namespace checkdocs {

struct Policy;  // a project's own checks: config/policy.h

// Changes a rule's severity, in some files or all. A later one wins.
struct SeverityOverride {
  std::string rule;                  // an id or a family
  std::optional<Severity> severity;  // none turns the rule off
  std::vector<std::string> files;    // empty means all
};

// A module that users know by another name than the code does, since it is put in place at run time.
struct ModuleAlias {
  std::string name;
  // Dotted names of our modules, or of functions that assemble one. The first that has a member wins.
  std::vector<std::string> targets;
};

// A built-in profile, the repository's config on top of it, or neither.
struct Config {
  std::vector<std::string> include;  // the docs to audit; empty means all
  std::vector<std::string> exclude;  // files in which nothing is reported; their facts still count
  std::vector<std::string> select;   // rule ids and families
  std::vector<std::string> ignore;
  std::vector<SeverityOverride> severities;

  std::vector<std::string> repositories;  // this project's names on its forge, as owner/name; the canonical one first
  std::string default_branch;
  std::vector<std::string> sections;  // of the report, in order; empty means the rule families
  std::vector<ModuleAlias> modules;

  std::shared_ptr<const Policy> policy;  // never null once loaded

  // The report section for a finding whose rule named none; empty means the rule's family.
  std::string section_of(std::string_view rule, std::string_view family, std::string_view file) const;
};

struct ConfigRequest {
  std::string profile;  // --profile: a built-in name or a file on disk
  std::string file;     // --config: a file on disk
  // Reads a file of the audited snapshot.
  std::function<std::optional<std::string>(std::string_view path)> read;
  std::vector<std::string> rule_names;  // every id and family, to check the config against
};

// Throws an Error that names the file, the line and, for a misspelling, the likely word.
Config load_config(const ConfigRequest& request);

}  // namespace checkdocs
