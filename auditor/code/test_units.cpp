#include "code/test_units.h"

#include "base/strings.h"
#include "code/literals.h"

namespace checkdocs {

bool is_test_function(const Outline& outline, const Unit& unit) {
  if (unit.kind != Unit::Kind::function || !unit.name.starts_with("test") || is_fixture(unit)) return false;
  return unit.parent == no_unit || outline.units[unit.parent].kind == Unit::Kind::type;
}

bool is_test_class(const Outline& outline, UnitId id) {
  const Unit& type = outline.units[id];
  if (type.kind != Unit::Kind::type) return false;
  for (size_t at = id + 1; at < outline.units.size() && type.span.contains(outline.units[at].span.begin); ++at) {
    if (outline.units[at].parent == id && is_test_function(outline, outline.units[at])) return true;
  }
  const auto is_suite = [](std::string_view base) { return contains(base, "Test") && !base.ends_with("TestCase"); };
  return contains(type.name, "Test") && std::any_of(type.bases.begin(), type.bases.end(), is_suite);
}

bool is_fixture(const Unit& unit) {
  return std::any_of(unit.decorators.begin(), unit.decorators.end(),
                     [](const Unit::Decorator& decorator) { return last_name(decorator.name) == "fixture"; });
}

bool is_hook_name(std::string_view name) {
  return name.starts_with("setUp") || name.starts_with("tearDown") ||
         is_one_of(name, {"asyncSetUp", "setup", "setup_method", "setup_class", "setup_module", "setup_function",
                          "teardown", "teardown_method", "teardown_class", "teardown_module", "teardown_function"});
}

bool is_hook(const Unit& unit, std::string_view text) {
  if (unit.kind != Unit::Kind::function) return false;
  const auto is_automatic = [&](const Unit::Decorator& decorator) {
    return contains(text.substr(decorator.span.begin, decorator.span.size()), "autouse=True");
  };
  return is_hook_name(unit.name) || std::any_of(unit.decorators.begin(), unit.decorators.end(), is_automatic);
}

}  // namespace checkdocs
