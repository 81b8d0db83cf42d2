#include "code/definitions.h"

#include "base/strings.h"

namespace checkdocs {

const Definition* Definition::member(std::string_view member_name) const {
  const auto found = std::find_if(members.begin(), members.end(), [&](auto& one) { return one.name == member_name; });
  return found == members.end() ? nullptr : &*found;
}

bool Definition::has_decorator(std::string_view last_part) const {
  return std::any_of(decorators.begin(), decorators.end(),
                     [&](const std::string& decorator) { return after_last(decorator, ".") == last_part; });
}

std::string dotted_name(Node expression) {
  if (expression.is("identifier")) return std::string(expression.text());
  if (!expression.is("attribute")) return {};
  const std::string owner = dotted_name(expression.field("object"));
  return owner.empty() ? owner : owner + "." + std::string(expression.field("attribute").text());
}

Definitions read_definitions(const Tree& tree) {
  if (tree.root() && tree.language() == Language::python) return read_python_definitions(tree);
  if (tree.root() && tree.language() == Language::cpp) return read_cpp_definitions(tree);
  Definitions none;
  none.top.why_open = "its file could not be parsed";
  return none;
}

}  // namespace checkdocs
