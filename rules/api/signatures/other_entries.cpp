#include "rules/api/signatures/other_entries.h"

#include <algorithm>
#include <span>

#include "base/regex.h"
#include "graph/resolver/additions.h"

namespace checkdocs::rules {
namespace {

using Parameters = std::vector<Parameter>;

// As `holder["name"]` and `holder.get("name")` do. `holder` is a pattern.
bool is_read_as_a_key(std::string_view holder, std::string_view name, std::string_view code) {
  return has_string(code, name) &&
         Regex(fmt::format(R"(\b{}(\[|\.(get|pop|setdefault)\(\s*)["']{}["'])", holder, name)).is_in(code);
}

// As `holder.name` and `name, other = holder` do.
bool is_read_as_a_field(std::string_view holder, std::string_view name, std::string_view code) {
  return find_word(code, name) != npos &&
         Regex(fmt::format(R"(\b{0}(\.|->){1}\b[^(]|)"
                           R"((\b{1}\s*,[\w ,()\[\]]*|,\s*{1}[)\]]?)\s*(=|\bin)\s+(zip\(\*)?{0}\s*[\n:;)\]])",
                           holder, name))
             .is_in(code);
}

bool is_a_mapping(const DocumentedParameter& entry, const Parameter& parameter) {
  static const Regex mapping(R"((?i)dict\b|\bdictionary|mapping\b|\bjson\b)");
  return mapping.is_in(parameter.type) || mapping.is_in(entry.type) || mapping.is_in(before(entry.description, "."));
}

// The nearest entry above that names a parameter.
const DocumentedParameter* entry_above(const DocumentedParameter& entry, const Documented& documented,
                                       const Parameters& real) {
  for (const DocumentedParameter* above = &entry; above != documented.data();) {
    if (find_parameter(real, (--above)->name)) return above;
  }
  return nullptr;
}

bool announces_its_parts(const DocumentedParameter& entry) {
  static const Regex cue(
      R"((?i)\b(following|as follows|(described|listed) below)\b[^.]*\W*$|\b(with|containing|keys|fields):\W*$)");
  // A list of its own, on the lines under it, is what it announces.
  static const Regex own_list(R"(:\s*\n\W*\w)");
  return cue.is_in(entry.description) && !own_list.is_in(entry.description);
}

// As `x` and `y` do after "point : a pair (x, y)".
bool is_in_a_tuple_above(const DocumentedParameter& entry, const Documented& documented) {
  const Regex in_tuple(fmt::format(R"(\((\w+, )+{0}[,)]|\({0}, )", entry.name));
  return std::any_of(documented.data(), &entry, [&](const DocumentedParameter& other) {
    return in_tuple.is_in(other.type) || in_tuple.is_in(other.description);
  });
}

}  // namespace

bool is_out_of_style(const DocumentedParameter& entry, const Documented& documented, const Parameters& real) {
  if (entry.is_field) return false;
  static const Regex constant("[A-Z][A-Z_]{3,}");
  const auto has_capitals = [](const Parameter& one) { return one.name != lower(one.name); };
  if (constant.is_all_of(entry.name) && std::ranges::none_of(real, has_capitals)) return true;
  if (!entry.type.empty()) return false;
  static const Regex first_entry(R"(^[-* `]*(\w+)`*( ?[(:]| +--? ))");
  const auto first = first_entry.find(entry.description)[1];
  const bool heads_a_list = !first.empty() && contains({entry.name.data(), first.data()}, '\n');
  if (heads_a_list && find_parameter(real, first)) return true;
  size_t typed = 0;
  for (const DocumentedParameter& other : documented) {
    const Parameter* parameter = find_parameter(real, other.name);
    if (!parameter || parameter->is_variadic()) continue;
    if (other.type.empty()) return false;
    ++typed;
  }
  return typed > 0;
}

bool is_part_of_an_argument(const DocumentedParameter& entry, const Documented& documented, const Parameters& real,
                            std::string_view body, std::string_view file) {
  const auto is_stray = [&](const DocumentedParameter& one) { return !find_parameter(real, one.name); };
  // One key that the code reads shows what its neighbours are.
  for (const Parameter& holder : real) {
    const auto is_its_key = [&](const DocumentedParameter& one) {
      return is_stray(one) && is_read_as_a_key(holder.name, one.name, body);
    };
    if (!holder.is_variadic() && is_identifier(holder.name) && holder.name != "self" &&
        std::ranges::any_of(documented, is_its_key))
      return true;
  }
  if (is_in_a_tuple_above(entry, documented)) return true;
  // Parts follow the entry of their whole. Where that has none, the list was written for other parameters.
  const DocumentedParameter* whole = entry_above(entry, documented, real);
  if (!whole || find_parameter(real, whole->name)->is_variadic()) return false;
  if (announces_its_parts(*whole)) return true;
  const std::span parts(whole + 1, std::find_if_not(&entry, documented.data() + documented.size(), is_stray));
  // A mapping is often handed on whole, and its keys read elsewhere.
  if (is_a_mapping(*whole, *find_parameter(real, whole->name)) &&
      (parts.size() > 2 || is_read_as_a_key(R"(\w+)", entry.name, file)))
    return true;
  return parts.size() > 1 && std::ranges::any_of(parts, [&](const DocumentedParameter& part) {
           return is_read_as_a_field(whole->name, part.name, body) || is_read_as_a_key(R"(\w+)", part.name, file);
         });
}

}  // namespace checkdocs::rules
