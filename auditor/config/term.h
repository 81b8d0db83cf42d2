#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/origin.h"
#include "model/severity.h"

namespace checkdocs {

class Setting;

// What every check of a project's own can say, whatever its kind.
struct Term {
  Origin origin;
  std::string section;
  std::optional<Severity> severity;
  bool only_new = false;     // reported only against a base
  bool is_optional = false;  // it may match nothing
  std::string why;           // becomes evidence
  std::string fix;
};

// Also refuses any key that is neither a Term's nor among `own_keys`.
Term read_term(const Setting& entry, std::vector<std::string> own_keys);

// Paths that an entry chooses with `files` and `except-files`.
struct FileChoice {
  std::vector<std::string> globs;  // empty leaves the choice to the entry's kind
  std::vector<std::string> except;

  bool selects(std::string_view path) const;
};

FileChoice read_file_choice(const Setting& entry);

}  // namespace checkdocs
