// What the repository's Python packages declare, in pyproject.toml (PEP 621 and Poetry), setup.cfg and setup.py.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/codebase.h"

namespace checkdocs {

// A named entry of a packaging or build file.
struct Declared {
  std::string name;
  std::string value;
  Place place;
};
const Declared* find_declared(const std::vector<Declared>& entries, std::string_view name);
std::vector<std::string> names_of(const std::vector<Declared>& entries);

// Names of requirements, extras and groups are in `normal_name`'s form.
struct Package {
  std::string folder;
  std::string name;                    // as written; empty if it is computed
  Place place;                         // of its first packaging file
  std::vector<Declared> requirements;  // each with its constraint; "python" is among them
  std::vector<Declared> optional;      // those of extras, groups and the build
  std::vector<Declared> extras;
  std::vector<Declared> groups;   // dependency groups
  std::vector<Declared> scripts;  // console scripts, each with its `module:function`
  bool extras_are_computed = false;
};

class Packaging {
 public:
  explicit Packaging(const Codebase& code);

  // Outer folders first. Vendored packages are left out.
  const std::vector<Package>& packages() const { return packages_; }
  const Package* in_folder(std::string_view folder) const;
  // The innermost package around a path; else the product's own, if there is just one.
  const Package* around(std::string_view path) const;

  // What the project is called, in `normal_name`'s form: by its packages, its top CMake project and its repositories.
  const std::vector<std::string>& names() const { return names_; }
  const Declared* script(std::string_view name) const;

  // The lines of every requirements file.
  const std::vector<Declared>& listed_requirements() const { return listed_; }

 private:
  std::vector<Package> packages_;
  std::vector<std::string> names_;
  std::vector<Declared> listed_;
};

}  // namespace checkdocs
