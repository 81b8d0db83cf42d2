#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

struct VariableRead {
  std::string name;
  Place place;                          // of the name
  std::optional<std::string> fallback;  // the source text of the default, where the read gives one
  std::string constant;                 // that holds the name, if one does
};

// Whether a variable belongs to the platform or to a widespread tool (`PATH`, `CUDA_HOME`), whoever else reads it.
bool is_standard_variable(std::string_view name);

// The environment variables that the code reads: directly, through its own wrappers, and in shell scripts. Tests and
// vendored code are left out.
class Environment {
 public:
  explicit Environment(const Codebase& code);

  // Sorted by name, then with the product's own files first.
  const std::vector<VariableRead>& reads() const { return reads_; }
  std::span<const VariableRead> reads_of(std::string_view name) const;
  // Where the code composes, from a prefix, names that this one could be.
  Place composed_at(std::string_view name) const;

 private:
  std::vector<VariableRead> reads_;
  std::vector<VariableRead> prefixes_;
};

}  // namespace checkdocs
