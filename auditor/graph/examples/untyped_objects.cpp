#include "graph/examples/untyped_objects.h"

#include <set>

#include "base/regex.h"
#include "graph/resolver/objects.h"

namespace checkdocs {
namespace {

std::string_view variable_before(Place name) {
  constexpr size_t reach = 64;
  static const Regex owner(R"((?:^|[^\w.>])([a-z]\w+)(?:\.|->)$)");
  const auto lead = name.file->text().view().substr(0, name.span.begin);
  return owner.find(lead.substr(lead.size() - std::min(lead.size(), reach)))[1];
}

}  // namespace

LikelyClass likely_class_at(Place name, const Codebase& code) {
  const auto variable = variable_before(name);
  if (variable.empty()) return {};
  const Regex use(R"([^\w./`-])" + std::string(variable) + R"((?:\.|->)([A-Za-z]\w*))");
  std::set<std::string_view> others;
  for (const Match& match : use.find_all(name.file->text().view())) others.insert(match[1]);
  others.erase(name.text());
  if (others.empty()) return {};

  const auto& resolver = code.view<Resolver>();
  for (const Symbol& first :
       resolve_on_object(std::string(variable) + "." + std::string(*others.begin()), code).symbols) {
    if (!first.parent) continue;
    const auto separator = first.language == Language::cpp ? "::" : ".";
    const auto types = resolver.resolve(before_last(first.name, separator), {.language = first.language}).symbols;
    const auto has = [&](std::string_view member) { return resolver.member(types.front(), member).found(); };
    if (types.size() == 1 && std::ranges::all_of(others, has))
      return {resolver.member(types.front(), name.text()), others.size()};
  }
  return {};
}

}  // namespace checkdocs
