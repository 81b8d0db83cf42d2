#include "code/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/regex.h"
#include "base/strings.h"
#include "code/literals.h"

namespace checkdocs {
namespace {

using Kind = Value::Kind;

Value number(double value) { return std::isfinite(value) ? Value{Kind::number, value} : Value{}; }

Value word_value(std::string_view word) {
  const std::string name = lower(word);
  if (is_one_of(name, {"true", "on", "yes"})) return {Kind::boolean, 1, std::string(word)};
  if (is_one_of(name, {"false", "off", "no"})) return {Kind::boolean, 0, std::string(word)};
  if (is_one_of(name, {"none", "null", "nullptr", "std::nullopt"})) return {Kind::none, 0, std::string(word)};
  return {Kind::name, 0, std::string(word)};
}

// Precedence climbing over a short expression.
class Folder {
 public:
  Folder(std::string_view text, const ConstantLookup& constant) : rest_(text), constant_(constant) {}

  Value fold() {
    Value value = expression(0);
    return trim(rest_).empty() ? value : Value{};
  }

 private:
  bool accept(std::string_view token) {
    rest_ = trim_left(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Match accept(const Regex& token) {
    rest_ = trim_left(rest_);
    Match match = token.find(rest_);
    rest_.remove_prefix(match[0].size());
    return match;
  }

  static int precedence(std::string_view mark) {
    return mark == "<<" ? 1 : is_one_of(mark, {"+", "-"}) ? 2 : is_one_of(mark, {"**", "^"}) ? 4 : 3;
  }

  static Value apply(std::string_view mark, double left, double right) {
    if (mark == "<<") return number(left * std::exp2(right));
    if (mark == "+" || mark == "-") return number(mark == "+" ? left + right : left - right);
    if (mark == "**" || mark == "^") return number(std::pow(left, right));
    if (mark == "*") return number(left * right);
    // Whether a remainder is dropped depends on the language.
    return mark == "//" || std::fmod(left, right) == 0 ? number(std::floor(left / right)) : Value{};
  }

  Value expression(int least) {
    static const Regex binary(R"(^(<<|\*\*|//|[-+*/^]))");
    Value left = operand();
    for (auto mark = binary.find(trim_left(rest_))[0]; !mark.empty() && precedence(mark) > least;
         mark = binary.find(trim_left(rest_))[0]) {
      accept(mark);
      const Value right = expression(precedence(mark));
      if (left.kind != Kind::number || right.kind != Kind::number) return {};
      left = apply(mark, left.number, right.number);
    }
    return left;
  }

  // The rest of a list or a tuple of literals.
  Value list(Value item, std::string_view end) {
    std::string items;
    while (item.kind != Kind::unknown && item.kind != Kind::name && !contains(item.text, "...")) {
      items += item.spelled();
      const bool has_comma = accept(",");
      if (accept(end)) return {Kind::list, 0, fmt::format("{}{}{}", end == "]" ? "[" : "(", items, end)};
      if (!has_comma) break;
      items += ", ";
      item = expression(0);
    }
    return {};
  }

  Value operand() {
    static const Regex numeral(
        R"(^(0[xX][[:xdigit:]_']+|(?:\d{1,3}(?:,\d{3})+|\d[\d_']*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[uUlLfF]*)");
    static const Regex string(R"re(^(?:"([^"\\]*)"|'([^'\\]*)'))re");
    static const Regex name(R"(^[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*)");
    static const Regex separators("[_',]");
    if (accept("-")) {
      const Value value = expression(3);
      return value.kind == Kind::number ? number(-value.number) : Value{};
    }
    if (accept("[")) return list(expression(0), "]");
    if (accept("(")) {
      const Value value = expression(0);
      return accept(")") ? value : list(value, ")");
    }
    if (const auto match = accept(numeral)) {
      const bool is_octal = match[1].size() > 1 && match[1][0] == '0' && is_digit(match[1][1]);
      return is_octal ? Value{} : number(std::strtod(separators.replace_all(match[1], "").c_str(), nullptr));
    }
    if (const auto match = accept(string))
      return {Kind::string, 0, std::string(match[1].empty() ? match[2] : match[1])};
    const auto match = accept(name);
    if (!match) return {};
    Value value = word_value(match[0]);
    if (value.kind != Kind::name || !constant_) return value;
    Value known = constant_(match[0]);
    return known.kind == Kind::unknown ? value : known;
  }

  std::string_view rest_;
  const ConstantLookup& constant_;
};

// Environment variables and CMake hold numbers and switches as strings.
Value unquoted(const Value& value) {
  if (value.kind != Kind::string) return value;
  const Value inner = fold_value(value.text);
  return inner.kind == Kind::number || inner.kind == Kind::boolean || inner.kind == Kind::none ? inner : value;
}

bool is_switch(const Value& value) {
  return value.kind == Kind::boolean || (value.kind == Kind::number && (value.number == 0 || value.number == 1));
}

Agreement agreement(bool is_same) { return is_same ? Agreement::same : Agreement::different; }

// Without its qualifier, case and closing dots, and with one spelling for each numeric type.
std::string plain(std::string_view text) {
  static const StringMap<std::string_view> types{
      {"half", "float16"},   {"fp16", "float16"}, {"bf16", "bfloat16"}, {"float", "float32"}, {"fp32", "float32"},
      {"double", "float64"}, {"fp64", "float64"}, {"long", "int64"},    {"int", "int32"},     {"utf8", "utf_8"}};
  const std::string word = replace_all(lower(last_name(trim_right(text, "."))), "-", "_");
  const auto* type = lookup(types, word);
  return type ? std::string(*type) : word;
}

Agreement compare_words(const Value& stated, const Value& actual) {
  static const Regex simple(R"([\w.:-]+)");

  // Two dotted paths in quotes may differ in any part, unless one is the other's end.
  const auto is_path = [](const Value& one) {
    return one.kind == Kind::string && std::ranges::count(one.text, '.') > 1;
  };
  if (is_path(stated) && is_path(actual) && simple.is_all_of(stated.text) && simple.is_all_of(actual.text))
    return agreement(stated.text.ends_with(actual.text) || actual.text.ends_with(stated.text));
  if (plain(stated.text) == plain(actual.text)) return Agreement::same;
  if (actual.kind == Kind::name) {
    // Two members of one enumeration or module.
    const auto owner = [](std::string_view text) { return text.substr(0, text.size() - last_name(text).size()); };
    const bool are_siblings =
        stated.kind == Kind::name && !owner(actual.text).empty() && owner(stated.text) == owner(actual.text);
    const bool may_be_alias = contains(plain(actual.text), "default") ||
                              plain(actual.text).starts_with(plain(stated.text)) ||
                              plain(stated.text).starts_with(plain(actual.text));
    return are_siblings && !may_be_alias ? Agreement::different : Agreement::unknown;
  }
  // A function often takes a long and a short spelling of one choice.
  constexpr size_t shortest_addition = 3;
  if (stated.text.starts_with(actual.text) && stated.text.size() >= actual.text.size() + shortest_addition)
    return Agreement::unknown;
  // An unquoted word may name a constant, a class or another parameter.
  const bool is_reference = stated.kind == Kind::name && (stated.text.find_first_of("._:") != npos ||
                                                          is_upper(stated.text[0]) != is_upper(actual.text[0]));
  return !is_reference && simple.is_all_of(stated.text) && simple.is_all_of(actual.text) ? Agreement::different
                                                                                         : Agreement::unknown;
}

// Their order may mean nothing.
Agreement compare_lists(const Value& stated, const Value& actual) {
  const auto items = [](const Value& list) { return lower(trim(list.text, "[]()")); };
  const std::string ours = items(stated);
  const std::string theirs = items(actual);
  if (ours == theirs) return Agreement::same;
  return std::ranges::is_permutation(split(ours, ", "), split(theirs, ", ")) ? Agreement::unknown
                                                                             : Agreement::different;
}

}  // namespace

std::string Value::spelled() const {
  return kind == Kind::number ? fmt::format("{}", number) : kind == Kind::string ? '"' + text + '"' : text;
}

Value fold_value(std::string_view expression, const ConstantLookup& constant) {
  constexpr size_t longest = 200;  // which also bounds the recursion
  const Value value = expression.size() > longest ? Value{} : Folder(expression, constant).fold();
  // In a list, a comma between digits may or may not set off thousands.
  static const Regex thousands(R"(\d,\d{3})");
  return value.kind == Kind::list && thousands.is_in(expression) ? Value{} : value;
}

Agreement compare_values(const Value& stated_as, const Value& actual_as) {
  const Value stated = unquoted(stated_as);
  const Value actual = unquoted(actual_as);
  if (stated.kind == Kind::unknown || actual.kind == Kind::unknown) return Agreement::unknown;
  if (actual.kind == Kind::none) return stated.kind == Kind::none ? Agreement::same : Agreement::unknown;
  if (stated.kind == Kind::number && actual.kind == Kind::number) {
    return agreement(std::abs(stated.number - actual.number) <= 1e-9 * std::abs(actual.number));
  }
  if (stated.kind == Kind::list && actual.kind == Kind::list) return compare_lists(stated, actual);
  if (is_switch(stated) && is_switch(actual)) return agreement(stated.number == actual.number);
  if (actual.kind == Kind::string && is_one_of(lower(actual.text), {"", "auto", "default"})) {
    return stated.kind >= Kind::string && lower(stated.text) == lower(actual.text) ? Agreement::same
                                                                                   : Agreement::unknown;
  }
  if (stated.kind >= Kind::string && actual.kind >= Kind::string) return compare_words(stated, actual);
  return stated.text == "None" && stated.kind == Kind::none && actual.kind != Kind::name ? Agreement::different
                                                                                         : Agreement::unknown;
}

}  // namespace checkdocs
