#include "config/test_terms.h"

#include <fmt/format.h>

#include <array>

#include "base/strings.h"
#include "base/targets.h"
#include "config/setting.h"

namespace checkdocs {
namespace {

using Kind = Clause::Kind;
using Each = TestChoice::Each;

struct ClauseKey {
  std::string_view key;
  Kind kind;
  std::string_view subjects;  // the values of `each` that it makes sense for
};

constexpr std::string_view every_subject = "file class test call";
constexpr auto clause_keys = std::to_array<ClauseKey>({
    {"named", Kind::named, every_subject},
    {"defines", Kind::defines, "file class"},
    {"takes", Kind::takes, "test call"},
    {"calls", Kind::calls, every_subject},
    {"reaches", Kind::reaches, every_subject},
    {"hook-calls", Kind::hook_calls, every_subject},
    {"uses", Kind::uses, every_subject},
    {"covers", Kind::covers, every_subject},
    {"is", Kind::is, "test"},
    {"text", Kind::text, every_subject},
    {"code", Kind::code, every_subject},
    {"only-asserts", Kind::only_asserts, "file class test"},
    {"passed-to", Kind::passed_to, "class test call"},
    {"passes", Kind::passes, "call"},
    {"argument", Kind::argument, "call"},
    {"at-most", Kind::at_most, "call"},
});

std::string read_dtype(const Setting& setting, std::string_view word) {
  const auto dtype = dtype_named(word);
  if (dtype.empty())
    setting.fail(unknown_word("dtype", word, {"float64", "float32", "float16", "bfloat16", "float8", "int8"}));
  return std::string(dtype);
}

// Any word that is no dtype is a device: a project may have its own.
std::vector<std::string> read_targets(const Setting& setting) {
  std::vector<std::string> targets;
  for (const auto& word : setting.texts()) {
    const auto dtype = dtype_named(word);
    targets.push_back(dtype.empty() ? device_of_key(word) : std::string(dtype));
  }
  return targets;
}

std::vector<Clause::Bound> read_bounds(const Setting& table) {
  const double factor = table["times"].number().value_or(1);
  std::vector<Clause::Bound> bounds;
  for (const Setting& keyword : table.members()) {
    if (keyword.key() == "times") continue;
    for (const Setting& limit : keyword.is_table() ? keyword.members() : std::vector{keyword}) {
      const std::string dtype = keyword.is_table() ? read_dtype(limit, limit.key()) : "";
      bounds.push_back({keyword.key(), dtype, limit.number().value_or(0) * factor});
    }
  }
  return bounds;
}

void read_clause(const Setting& value, Kind kind, Condition& condition) {
  switch (kind) {
    case Kind::text:
    case Kind::code:
    case Kind::only_asserts:
      return condition.push_back({kind, {}, value.regex()});
    case Kind::argument:
      for (const Setting& argument : value.members()) condition.push_back({kind, {argument.key()}, argument.regex()});
      return;
    case Kind::at_most:
      return condition.push_back({kind, {}, {}, read_bounds(value)});
    case Kind::uses:
    case Kind::covers:
      return condition.push_back({kind, read_targets(value)});
    case Kind::is:
      return condition.push_back({kind, value.some_of({"skipped", "expected-to-fail"}, "state")});
    default:
      condition.push_back({kind, value.texts()});
  }
}

Condition read_condition(const Setting& table, std::string_view each) {
  Condition condition;
  if (!table) return condition;
  std::vector<std::string> keys;
  keys.reserve(clause_keys.size());
  for (const auto& clause : clause_keys) keys.emplace_back(clause.key);
  table.allow_keys(keys);
  for (const auto& [key, kind, subjects] : clause_keys) {
    if (!table[key]) continue;
    if (!contains(subjects, each)) table[key].fail_at_key(fmt::format("`{}` cannot be asked of a {}", key, each));
    read_clause(table[key], kind, condition);
  }
  if (condition.empty()) table.fail(fmt::format("`{}` needs a condition, such as `calls`", table.key()));
  return condition;
}

TestChoice read_choice(const Setting& entry, std::string_view each) {
  entry.required("files");
  return {.each = each == "file"    ? Each::file
                  : each == "class" ? Each::type
                  : each == "call"  ? Each::call
                                    : Each::test,
          .files = read_file_choice(entry),
          .tests = entry["tests"].texts(),
          .callees = entry[entry["forbid"] ? "forbid" : "call"].texts(),
          .when = read_condition(entry["when"], each),
          .unless = read_condition(entry["unless"], each)};
}

}  // namespace

TestRule read_test_rule(const Setting& entry) {
  Term term = read_term(
      entry, {"files", "except-files", "each", "tests", "call", "forbid", "when", "unless", "must", "must-not"});
  const bool is_about_calls = entry["call"] || entry["forbid"];
  if (is_about_calls && entry["each"])
    entry["each"].fail_at_key("with `call` or `forbid` the rule is about calls; drop `each`");
  if (static_cast<bool>(entry["forbid"]) == (entry["must"] || entry["must-not"]) ||
      (entry["forbid"] && entry["call"])) {
    entry.fail("a test rule has either `forbid`, or `must` or `must-not`");
  }
  const std::string each = is_about_calls  ? "call"
                           : entry["each"] ? entry["each"].one_of({"file", "class", "test"}, "subject")
                                           : "test";
  return {std::move(term), read_choice(entry, each), read_condition(entry["must"], each),
          read_condition(entry["must-not"], each)};
}

EvidenceRule read_evidence_rule(const Setting& entry, const NamedSets& sets) {
  EvidenceRule rule{.term = read_term(entry, {"ops", "files", "except-files", "tests", "when", "unless", "case-key",
                                              "devices", "dtypes"}),
                    .choice = read_choice(entry, "test"),
                    .case_key = entry["case-key"].text(),
                    .devices = read_targets(entry["devices"])};
  if (entry["ops"]) rule.ops = read_set(entry["ops"], sets);
  for (const Setting& dtype : entry["dtypes"].items()) rule.dtypes.push_back(read_dtype(dtype, dtype.text()));
  return rule;
}

}  // namespace checkdocs
