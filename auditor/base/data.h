#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace checkdocs {

// A value of a TOML, YAML or JSON file, with its place. Scalars stay text, so YAML's `on` and `3.10` survive.
struct Data {
  enum class Kind { missing, string, number, boolean, list, table };

  Kind kind = Kind::missing;
  std::string key;  // in its parent, if that is a table
  Span key_span;
  std::string text;         // a scalar's value
  Span span;                // of a string that is spelled as it reads, without its quotes
  std::vector<Data> items;  // of a list or table, in the file's order

  explicit operator bool() const { return kind != Kind::missing; }
  // A table's member, or a missing value, so that look-ups chain.
  const Data& operator[](std::string_view name) const;
};

struct DataFile {
  Data root;
  std::string error;  // why it did not parse; then `root` is missing
  size_t error_offset = 0;
};

DataFile parse_toml(std::string_view text);
// And JSON. Reads the first document, with aliases and `<<` expanded; a null is a missing value that has its key.
DataFile parse_yaml(std::string_view text);

}  // namespace checkdocs
