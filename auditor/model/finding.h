#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "model/severity.h"

namespace checkdocs {

// A range of a file, as a user counts. The end is exclusive.
struct Location {
  std::string file;
  Position begin;
  Position end;
};

struct Evidence {
  std::string text;
  std::string file;  // each of these three may be empty
  size_t line = 0;
  std::string commit;
};

struct Edit {
  Location location;
  std::string replacement;
};

struct Finding {
  std::string rule;
  std::string section;
  Severity severity = Severity::warning;
  Location location;
  std::string source_line;  // the text of the location's first line
  std::string subject;
  std::string message;
  std::vector<Evidence> evidence;
  std::string fix;
  std::vector<Edit> edits;  // only where they are safe
  std::string fingerprint;
  std::optional<Location> cause;  // against a base: the changed code that made the docs wrong
};

}  // namespace checkdocs
