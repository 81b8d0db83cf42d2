#include "rules/table.h"

#include "base/embedded.h"

namespace checkdocs {

std::span<const EmbeddedFile> rule_pages();

namespace rules {
extern const Rule broken_link;
extern const Rule broken_anchor;
extern const Rule broken_reference;
extern const Rule unused_image;
extern const Rule orphan_page;
extern const Rule dead_url;
extern const Rule stale_path;
extern const Rule stale_symbol;
extern const Rule stale_line_ref;
extern const Rule stale_env_var;
extern const Rule undocumented_env_var;
extern const Rule signature_mismatch;
extern const Rule broken_example;
extern const Rule stale_command;
extern const Rule value_mismatch;
extern const Rule version_mismatch;
extern const Rule undocumented_api;
extern const Rule support_mismatch;
extern const Rule undocumented_op;
extern const Rule stale_op;
extern const Rule untested_claim;
extern const Rule untested_kernel;
extern const Rule test_policy;
extern const Rule list_mismatch;
extern const Rule terminology;
extern const Rule sensitive_content;
extern const Rule audience_leak;
extern const Rule expectation;
extern const Rule sphinx_build;
extern const Rule unused_suppression;
extern const Rule unmatched_config;
extern const Rule suspect_prose;
}  // namespace rules

const std::vector<const Rule*>& all_rules() {
  static const std::vector<const Rule*> table{
      &rules::broken_link,      &rules::broken_anchor,      &rules::broken_reference,     &rules::unused_image,
      &rules::orphan_page,      &rules::dead_url,           &rules::stale_path,           &rules::stale_symbol,
      &rules::stale_line_ref,   &rules::stale_env_var,      &rules::undocumented_env_var, &rules::signature_mismatch,
      &rules::broken_example,   &rules::stale_command,      &rules::value_mismatch,       &rules::version_mismatch,
      &rules::undocumented_api, &rules::support_mismatch,   &rules::undocumented_op,      &rules::stale_op,
      &rules::untested_claim,   &rules::untested_kernel,    &rules::test_policy,          &rules::list_mismatch,
      &rules::terminology,      &rules::sensitive_content,  &rules::audience_leak,        &rules::expectation,
      &rules::sphinx_build,     &rules::unused_suppression, &rules::unmatched_config,     &rules::suspect_prose,
  };
  return table;
}

const Rule* find_rule(std::string_view id) {
  for (const Rule* rule : all_rules()) {
    if (rule->id == id) return rule;
  }
  return nullptr;
}

std::vector<std::string> rule_names() {
  std::vector<std::string> names;
  for (const Rule* rule : all_rules()) {
    if (!holds(names, rule->family)) names.emplace_back(rule->family);
    names.emplace_back(rule->id);
  }
  return names;
}

std::string_view page_of(const Rule& rule) {
  for (const auto& page : rule_pages()) {
    if (without_suffix(page.name, ".md") == rule.id) return page.content;
  }
  return {};
}

}  // namespace checkdocs
