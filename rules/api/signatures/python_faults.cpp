#include <utility>

#include "base/regex.h"
#include "base/spelling.h"
#include "code/definitions.h"
#include "code/values.h"
#include "rules/api/signatures/faults.h"

namespace checkdocs::rules {
namespace {

using Kind = Parameter::Kind;
using Parameters = std::vector<Parameter>;

bool is_plain_type(std::string_view type) {
  return is_one_of(type, {"int", "float", "str", "bytes", "bool", "list", "dict", "tuple", "set"});
}

// As in `resize(Image, int)`.
bool is_only_a_type(const Parameter& written) {
  const std::string& name = written.name;
  return written.type.empty() && written.default_value.empty() &&
         (is_plain_type(name) || (name.size() > 2 && is_upper(name[0]) && is_lower(name[1])));
}

// A reserved word, or a number for a name, says only that something goes there.
bool is_nameless(std::string_view name) {
  static const Regex filler(R"(lambda|class|def|from|import|args?_?\d*|_+\d*)");
  return filler.is_all_of(name);
}

// Python itself calls a special method, and `__x` is the old way to write `x, /`.
bool hides_name(const Parameter& real, const Definition& function) {
  const bool is_special = function.name.starts_with("__") && function.name.ends_with("__") &&
                          !is_one_of(function.name, {"__init__", "__new__", "__call__"});
  return real.kind == Kind::positional_only || is_special || real.name.starts_with("__") || is_nameless(real.name);
}

class Comparer {
 public:
  Comparer(const Parameters& written, const Signature& signature, Formality formality, const Resolver& resolver)
      : written_(written),
        signature_(signature),
        real_(signature.parameters),
        resolver_(resolver),
        is_declaration_(formality != Formality::sketch) {}

  std::vector<Fault> run() {
    for (const Parameter& parameter : written_) {
      if (!parameter.is_variadic()) check(parameter);
    }
    // One renamed parameter would otherwise be a missing one too.
    if (faults_.empty()) check_order();
    if (faults_.empty() && is_declaration_) check_required();
    return std::move(faults_);
  }

 private:
  size_t position_of(const Parameter& written) const { return static_cast<size_t>(&written - written_.data()); }

  // Whether it is required, and stands where the code has a parameter that is not shown. A call by position works.
  bool takes_its_place(const Parameter& written) const {
    const size_t position = position_of(written);
    return written.takes_position() && written.default_value.empty() && position < real_.size() &&
           real_[position].takes_position() && !find_parameter(written_, real_[position].name);
  }

  // Whether a caller who follows the docs passes it by position to something that has no name to get wrong.
  bool fills_unnamed(const Parameter& written) const {
    if (!written.takes_position()) return false;
    if (is_only_a_type(written)) return true;
    // As in `Path([start, ..., end])`.
    if ((!is_declaration_ || written.is_optional) && written.default_value.empty() && find_parameter(written_, ""))
      return true;
    const size_t position = position_of(written);
    if (position < real_.size() && real_[position].takes_position()) {
      const Parameter& real = real_[position];
      const bool is_abbreviated = !is_declaration_ && written.default_value.empty() &&
                                  (written.name.size() <= 2 || real.name.size() <= 2 ||
                                   contains(real.name, written.name) || contains(written.name, real.name));
      return hides_name(real, *signature_.definition) || written.kind == Kind::positional_only || is_abbreviated ||
             is_nameless(written.name) || contains(real.name, "_or_");
    }
    // With a default it is more likely a misspelt keyword, if there are any.
    return has_kind(real_, Kind::star) && (written.default_value.empty() || !has_kind(real_, Kind::keyword_only));
  }

  // Whether it was written for a parameter that is left out, and so not for `**kwargs`.
  bool displaces_another(const Parameter& written) const {
    return std::ranges::any_of(real_, [&](const Parameter& real) {
      if (real.is_variadic() || real.name.starts_with('_') || find_parameter(written_, real.name)) return false;
      const bool has_its_place = is_declaration_ && !written.is_optional && written.takes_position() &&
                                 real.takes_position() && !real.is_optional &&
                                 static_cast<size_t>(&real - real_.data()) == position_of(written);
      return has_its_place || is_slip_of(written.name, real.name);
    });
  }

  void check(const Parameter& written) {
    if (const Parameter* real = find_parameter(real_, written.name)) {
      if (!real->is_variadic()) check_details(written, *real);
    } else if ((!has_kind(real_, Kind::double_star) || displaces_another(written)) && !fills_unnamed(written)) {
      std::vector<std::string_view> others;
      others.reserve(written_.size());
      for (const Parameter& other : written_) others.emplace_back(other.name);
      faults_.push_back(no_such_parameter(written.name, written.span, signature_, others));
      faults_.back().is_mild = has_kind(real_, Kind::double_star) || takes_its_place(written);
    }
  }

  Value default_of(const Parameter& real) const {
    return fold_value(real.default_value, [&](std::string_view name) {
      const Resolution constant = resolver_.as_seen_by({.place = signature_.place}, name);
      const bool is_single = constant.symbols.size() == 1 && constant.symbols.front().definition;
      return is_single ? fold_value(constant.symbols.front().definition->value.text()) : Value();
    });
  }

  void add(const Parameter& written, std::string problem, std::string fix, bool is_mild) {
    faults_.push_back({written.name, written.span, std::move(problem), std::move(fix), "", is_mild});
  }

  void check_details(const Parameter& written, const Parameter& real) {
    if (is_plain_type(written.type) && is_plain_type(real.type) && written.type != real.type) {
      return add(written, fmt::format("its type is `{}`, not `{}`", real.type, written.type),
                 fmt::format("Write `{}`", real.type), true);
    }
    if (!is_declaration_) return;
    if (written.takes_position() && real.kind == Kind::keyword_only && !written.is_optional) {
      // One `*` mends all that follow.
      if (!std::exchange(lacks_star_, true))
        add(written, "it can only be passed by keyword", "Put a `*` before it", false);
      return;
    }
    if (written.kind == Kind::keyword_only && real.kind == Kind::positional_only) {
      return add(written, "it can only be passed by position", "Move it before the `*`", false);
    }
    if (written.is_optional && !real.is_optional) {
      return add(written, "it has no default, and must be passed", "Show it as required", false);
    }
    const bool follows_a_default = &written != written_.data() && !(&written - 1)->default_value.empty();
    if (follows_a_default && written.kind == Kind::ordinary && !written.is_optional && !real.default_value.empty()) {
      return add(written, fmt::format("it is optional, with the default `{}`", real.default_value),
                 fmt::format("Write `{}={}`", written.name, real.default_value), true);
    }
    // As in `fire(..., vent=True)`, which shows one use.
    const bool shows_a_use = written_.front().is_variadic() && written_.front().name.empty();
    const Value value = written.default_value.empty() || shows_a_use ? Value() : default_of(real);
    if (compare_values(fold_value(written.default_value), value) != Agreement::different) return;
    const std::string& actual = real.default_value;
    add(written, fmt::format("its default is `{}`", actual), fmt::format("Write `{}={}`", written.name, actual), true);
    faults_.back().parameter += "=" + written.default_value;
  }

  void check_order() {
    const Parameter* previous = nullptr;
    for (const Parameter& written : written_) {
      if (!written.takes_position() || (!is_declaration_ && written.is_optional)) return;
      const Parameter* real = find_parameter(real_, written.name);
      if (!real || !real->takes_position()) continue;
      // Unless the one before is an old alias, shown in the place of its successor.
      const size_t place = position_of(written) - 1;
      if (previous && real < previous && (place >= real_.size() || find_parameter(written_, real_[place].name))) {
        return add(written, fmt::format("it comes before `{}`", previous->name), "Put them in the code's order",
                   written.is_optional);
      }
      previous = real;
    }
  }

  void check_required() {
    if (written_.empty() || has_kind(written_, Kind::star) || has_kind(written_, Kind::double_star)) return;
    for (const Parameter& real : real_) {
      const auto position = static_cast<size_t>(&real - real_.data());
      const bool has_stand_in = position < written_.size() && !find_parameter(real_, written_[position].name);
      if (real.is_optional || real.is_variadic() || has_stand_in || find_parameter(written_, real.name)) continue;
      const std::string name = real.name.empty() ? "..." : real.name;
      faults_.push_back({name, {}, "this required parameter is left out", fmt::format("Add `{}`", name)});
    }
  }

  const Parameters& written_;
  const Signature& signature_;
  const Parameters& real_;
  const Resolver& resolver_;
  bool is_declaration_;
  bool lacks_star_ = false;
  std::vector<Fault> faults_;
};

}  // namespace

void compare_result(std::string_view text, size_t close, Comparison& comparison) {
  static const Regex result(R"(\) *-> *(\w+):?\s*)");
  const auto written = result.match(text.substr(close))[1];
  const std::string& real = comparison.closest.definition->type;
  if (!is_plain_type(written) || !is_plain_type(real) || written == real) return;
  const auto begin = static_cast<size_t>(written.data() - text.data());
  comparison.faults.push_back({fmt::format("-> {}", written),
                               {begin, begin + written.size()},
                               fmt::format("it returns `{}`", real),
                               fmt::format("Write `{}`", real),
                               real,
                               true});
}

Comparison compare_python(Parameters written, const std::vector<Signature>& signatures, Formality formality,
                          const Resolver& resolver) {
  const bool shows_self = !written.empty() && is_one_of(written.front().name, {"self", "cls"});
  if (shows_self && !find_parameter(signatures.front().parameters, written.front().name))
    written.erase(written.begin());
  return closest_of(
      signatures, [&](const Signature& signature) { return Comparer(written, signature, formality, resolver).run(); });
}

}  // namespace checkdocs::rules
