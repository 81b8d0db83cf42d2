#include "config/policy.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "config/setting.h"

namespace checkdocs {
namespace {

Comparison read_comparison(const Setting& entry, const NamedSets& sets) {
  return {.term = read_term(entry, {"every", "is-in", "both-ways", "ordered"}),
          .every = read_set(entry.required("every"), sets),
          .is_in = read_set(entry.required("is-in"), sets),
          .both_ways = entry["both-ways"].flag(),
          .ordered = entry["ordered"].flag()};
}

ListingRule read_listing(const Setting& entry, const NamedSets& sets) {
  return {.term = read_term(entry, {"set", "files", "except-files", "ordered"}),
          .set = read_set(entry.required("set"), sets),
          .files = read_file_choice(entry),
          .ordered = entry["ordered"].flag()};
}

KeywordRule read_keyword(const Setting& entry, const NamedSets& sets) {
  return {.term = read_term(entry, {"files", "except-files", "call", "name", "accepts"}),
          .files = read_file_choice(entry),
          .call = entry.required("call").text(),
          .keyword = entry.required("name").text(),
          .accepts = read_set(entry.required("accepts"), sets)};
}

// A list of words, or a table from each word to its replacement.
Pairs read_words(const Setting& setting) {
  Pairs words = setting.is_table() ? read_pairs(setting) : Pairs();
  if (!setting.is_table()) {
    for (auto& word : setting.texts()) words.emplace_back(std::move(word), "");
  }
  for (const auto& [word, replacement] : words) {
    if (trim(word).empty()) setting.fail("a word cannot be empty");
  }
  return words;
}

TextRule read_text_rule(const Setting& entry) {
  TextRule rule{.term = read_term(entry, {"files", "except-files", "forbid", "words", "allow", "near", "unless-near",
                                          "replacement", "require", "subject"}),
                .rule = entry.key(),
                .files = read_file_choice(entry),
                .words = read_words(entry["words"]),
                .allow = entry["allow"].regex(),
                .near = entry["near"].regex(),
                .unless_near = entry["unless-near"].regex(),
                .require = entry["require"].regex(),
                .subject = entry["subject"].text()};
  for (const Setting& pattern : entry["forbid"].items()) {
    if (auto regex = pattern.regex()) rule.forbid.push_back(std::move(*regex));
  }
  if (entry["replacement"]) rule.replacement = entry["replacement"].text();
  if (!entry["forbid"] && !entry["words"] && !rule.require) {
    entry.fail(fmt::format("`{}` needs `forbid`, `words` or `require`", entry.key()));
  }
  if (rule.require) entry.required("files");
  return rule;
}

KeyExpectation read_key_expectation(const Setting& entry) {
  KeyExpectation expectation{
      .term = read_term(entry, {"files", "except-files", "key", "equals", "contains", "branches", "from-version"}),
      .files = read_file_choice(entry),
      .keys = entry.required("key").texts(),
      .value = entry[entry["contains"] ? "contains" : "equals"].scalar(),
      .is_part = static_cast<bool>(entry["contains"]),
      .branches = entry["branches"].texts(),
      .from_version = entry["from-version"].text()};
  entry.required("files");
  if (expectation.is_part == static_cast<bool>(entry["equals"])) entry.fail("give `key` either `equals` or `contains`");
  return expectation;
}

}  // namespace

std::vector<std::string> policy_keys() {
  return {"set",         "harness",           "comparison",    "listing",   "support-table", "keyword", "expectation",
          "terminology", "sensitive-content", "audience-leak", "test-rule", "evidence",      "graph"};
}

void read_policy(const Setting& root, Policy& policy) {
  read_named_sets(root["set"], policy.sets);
  const NamedSets& sets = policy.sets;
  if (root["harness"]) policy.harness = read_harness(root["harness"]);
  read_graph_spec(root["graph"], sets, policy.graph);

  for (const Setting& entry : root["comparison"].items()) policy.comparisons.push_back(read_comparison(entry, sets));
  for (const Setting& entry : root["listing"].items()) policy.listings.push_back(read_listing(entry, sets));
  for (const Setting& entry : root["keyword"].items()) policy.keywords.push_back(read_keyword(entry, sets));
  for (const Setting& entry : root["test-rule"].items()) policy.test_rules.push_back(read_test_rule(entry));
  for (const Setting& entry : root["evidence"].items())
    policy.evidence_rules.push_back(read_evidence_rule(entry, sets));
  for (const Setting& entry : root["support-table"].items()) {
    policy.support_tables.push_back(read_support_table(entry, sets));
  }
  for (const auto* rule : {"terminology", "sensitive-content", "audience-leak"}) {
    for (const Setting& entry : root[rule].items()) policy.text_rules.push_back(read_text_rule(entry));
  }
  for (const Setting& entry : root["expectation"].items()) {
    if (entry["key"] || entry["equals"] || entry["contains"]) {
      policy.expectations.push_back(read_key_expectation(entry));
    } else {
      policy.text_rules.push_back(read_text_rule(entry));
    }
  }
}

}  // namespace checkdocs
