#include "rules/table.h"

#include "base/embedded.h"

namespace checkdocs {

std::span<const EmbeddedFile> rule_pages();

namespace rules {
[[gnu::weak]] extern const Rule broken_link;
[[gnu::weak]] extern const Rule broken_anchor;
[[gnu::weak]] extern const Rule broken_reference;
[[gnu::weak]] extern const Rule unused_image;
[[gnu::weak]] extern const Rule orphan_page;
[[gnu::weak]] extern const Rule dead_url;
[[gnu::weak]] extern const Rule stale_path;
[[gnu::weak]] extern const Rule stale_symbol;
[[gnu::weak]] extern const Rule stale_line_ref;
[[gnu::weak]] extern const Rule stale_env_var;
[[gnu::weak]] extern const Rule undocumented_env_var;
[[gnu::weak]] extern const Rule signature_mismatch;
[[gnu::weak]] extern const Rule broken_example;
[[gnu::weak]] extern const Rule stale_command;
[[gnu::weak]] extern const Rule value_mismatch;
[[gnu::weak]] extern const Rule version_mismatch;
[[gnu::weak]] extern const Rule undocumented_api;
[[gnu::weak]] extern const Rule support_mismatch;
[[gnu::weak]] extern const Rule undocumented_op;
[[gnu::weak]] extern const Rule stale_op;
[[gnu::weak]] extern const Rule untested_claim;
[[gnu::weak]] extern const Rule untested_kernel;
[[gnu::weak]] extern const Rule test_policy;
[[gnu::weak]] extern const Rule list_mismatch;
[[gnu::weak]] extern const Rule terminology;
[[gnu::weak]] extern const Rule sensitive_content;
[[gnu::weak]] extern const Rule audience_leak;
[[gnu::weak]] extern const Rule expectation;
[[gnu::weak]] extern const Rule sphinx_build;
[[gnu::weak]] extern const Rule unused_suppression;
[[gnu::weak]] extern const Rule unmatched_config;
[[gnu::weak]] extern const Rule suspect_prose;
}  // namespace rules

const std::vector<const Rule*>& all_rules() {
  static const auto table = [] {
    std::vector<const Rule*> listed{
&rules::broken_link,
&rules::broken_anchor,
&rules::broken_reference,
&rules::unused_image,
&rules::orphan_page,
&rules::dead_url,
&rules::stale_path,
&rules::stale_symbol,
&rules::stale_line_ref,
&rules::stale_env_var,
&rules::undocumented_env_var,
&rules::signature_mismatch,
&rules::broken_example,
&rules::stale_command,
&rules::value_mismatch,
&rules::version_mismatch,
&rules::undocumented_api,
&rules::support_mismatch,
&rules::undocumented_op,
&rules::stale_op,
&rules::untested_claim,
&rules::untested_kernel,
&rules::test_policy,
&rules::list_mismatch,
&rules::terminology,
&rules::sensitive_content,
&rules::audience_leak,
&rules::expectation,
&rules::sphinx_build,
&rules::unused_suppression,
&rules::unmatched_config,
&rules::suspect_prose,
    };
    std::erase(listed, nullptr);
    return listed;
  }();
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
