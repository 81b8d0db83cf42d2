// The signs of whose a file is: a licence, the holders of its copyright, and the project's name in it.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace checkdocs {

bool is_licence(std::string_view file_name);

// The words of the copyright notices in a text, in lower case, but for those that any notice has.
std::set<std::string> holders_in(std::string_view text);

// What a project calls itself. `Tiny Kiln` and `tiny_kiln` are one name.
class ProjectNames {
 public:
  void add(std::string_view name);

  bool empty() const { return names_.empty(); }
  bool stand_in(std::string_view text) const;

 private:
  std::set<std::string> names_;
};

}  // namespace checkdocs
