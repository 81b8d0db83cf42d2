// Release numbers, and the constraints that packaging files put on them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

// The leading numbers of "3.10.1rc2". They compare as a vector does.
using Version = std::vector<unsigned>;
Version parse_version(std::string_view text);

// In PEP 440's or Poetry's spelling: ">=2.7, !=3.0.*", "~=1.4", "^3.8".
class Constraint {
 public:
  explicit Constraint(std::string_view text);

  // Whether all releases that start with these numbers are too old, or are struck out: "3.7" passes ">=3.7.2".
  bool rules_out(const Version& version) const;
  // The oldest release above this one that is allowed, as precisely as the constraint spells it.
  std::string floor_above(const Version& version) const;
  bool is_floor(const Version& version) const;
  const std::string& floor() const { return floor_; }
  bool is_pin() const { return is_pin_; }

 private:
  std::string floor_;
  std::vector<Version> excluded_;
  bool is_pin_ = false;
};

// A distribution's or an extra's name as installers compare it: in lower case, with dashes for dots and underscores.
std::string normal_name(std::string_view name);

}  // namespace checkdocs
