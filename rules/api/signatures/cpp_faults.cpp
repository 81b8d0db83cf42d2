#include "base/regex.h"
#include "base/spelling.h"
#include "code/cpp_macros.h"
#include "code/definitions.h"
#include "rules/api/signatures/faults.h"

namespace checkdocs::rules {
namespace {

// The names in a type, without scopes or `const`.
std::vector<std::string_view> names_in(std::string_view type) {
  static const Regex name(R"((?:\w+::)*(\w+))");
  std::vector<std::string_view> names;
  for (const Match& match : name.find_all(after_last(type, "]] "))) {  // past any `[[attribute]]`
    if (!is_one_of(match[1], {"const", "volatile", "struct", "class", "enum", "typename", "__restrict__"})) {
      names.push_back(match[1]);
    }
  }
  return names;
}

bool is_built_in(std::string_view name) { return is_one_of(name, {"bool", "char", "int", "float", "double", "void"}); }

// Whether a type is known to be itself: no alias, macro or template parameter.
bool is_plain(const std::vector<std::string_view>& names, const Signature& signature, const Resolver& resolver) {
  if (names.size() != 1 || is_built_in(names.front())) return names.size() == 1;
  const Resolution type = resolver.resolve(names.front(), {.language = Language::cpp});
  return !signature.definition->is_template && type.found() && type.symbols.front().definition &&
         type.symbols.front().definition->kind == Definition::Kind::type;
}

bool types_differ(const Parameter& written, const Parameter& real, const Signature& signature, bool is_literal,
                  const Resolver& resolver) {
  const auto shown = names_in(written.type);
  const auto actual = names_in(real.type);
  const auto may_be_macro = [](std::string_view name) { return is_macro_name(name) && name != "FILE"; };
  if (shown == actual || std::any_of(actual.begin(), actual.end(), may_be_macro)) return false;
  return is_literal || (is_plain(shown, signature, resolver) && is_plain(actual, signature, resolver));
}

// A caller never writes these names, so docs may well spell a short one out, or use the code's word from elsewhere.
bool is_renamed(const Parameter& written, const Parameter& real, const File& file) {
  if (!is_identifier(written.name) || !is_identifier(real.name)) return false;  // a pointer to a member
  const std::string shown = lower(replace_all(written.name, "_", ""));
  const std::string actual = lower(replace_all(real.name, "_", ""));
  return shown.size() > 3 && actual.size() > 3 && !contains(shown, actual) && !contains(actual, shown) &&
         shared_parts(written.name, real.name) == 0 && find_word(file.text().view(), written.name) == npos;
}

std::string label_of(const Parameter& parameter) {
  const auto names = names_in(parameter.type);
  return !parameter.name.empty() ? parameter.name : names.empty() ? "..." : std::string(names.front());
}

std::vector<Fault> faults_of(const std::vector<Parameter>& written, const Signature& signature, Formality formality,
                             const Resolver& resolver) {
  const bool is_literal = formality == Formality::lookup;
  const auto& real = signature.parameters;
  std::vector<Fault> faults;
  for (size_t at = 0; at < std::max(written.size(), real.size()); ++at) {
    const bool is_open = (at < written.size() && written[at].type == "...") ||
                         (!is_literal && at < real.size() && real[at].is_variadic());
    if (is_open) break;
    if (at >= real.size()) {
      faults.push_back({label_of(written[at]), written[at].span, "no overload takes this parameter",
                        fmt::format("Remove `{}`", label_of(written[at]))});
    } else if (at >= written.size()) {
      if (real[at].is_optional && !is_literal) break;
      faults.push_back({label_of(real[at]),
                        {},
                        real[at].is_optional ? "Breathe needs every parameter, and this one is left out"
                                             : "this required parameter is left out",
                        fmt::format("Add `{}`", spell_parameters({real[at]}, Language::cpp))});
    } else if (types_differ(written[at], real[at], signature, is_literal, resolver)) {
      faults.push_back({label_of(written[at]), written[at].span,
                        fmt::format("no overload takes a `{}` there", written[at].type),
                        fmt::format("Write `{}`", spell_parameters({real[at]}, Language::cpp)), "", true});
    } else if (formality == Formality::declaration && is_renamed(written[at], real[at], *signature.place.file)) {
      faults.push_back({written[at].name, written[at].span, fmt::format("that parameter is named `{}`", real[at].name),
                        fmt::format("Write `{}`", real[at].name), "", true});
    }
  }
  return faults;
}

}  // namespace

std::string_view swapped_built_in(std::string_view written, std::string_view real) {
  const auto core = [](std::string_view type) {
    auto names = names_in(type);
    std::erase_if(names, [](auto name) {
      return is_one_of(name, {"static", "inline", "virtual", "constexpr", "extern"});
    });
    return names;
  };
  const auto shown = core(written);
  const auto actual = core(real);
  if (shown.size() != actual.size()) return {};
  const auto [theirs, ours] = std::ranges::mismatch(shown, actual);
  const bool is_swap = theirs != shown.end() && is_built_in(*theirs) && is_built_in(*ours) &&
                       std::equal(theirs + 1, shown.end(), ours + 1);
  return is_swap ? *theirs : "";
}

Comparison compare_cpp(const std::vector<Parameter>& written, const std::vector<Signature>& signatures,
                       Formality formality, const Resolver& resolver) {
  Comparison best = closest_of(
      signatures, [&](const Signature& signature) { return faults_of(written, signature, formality, resolver); });
  // One parameter more or less shifts all the others.
  if (best.faults.size() > 1) best.faults.resize(1);
  return best;
}

}  // namespace checkdocs::rules
