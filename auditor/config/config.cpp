#include "config/config.h"

#include <fmt/format.h>

#include "base/glob.h"
#include "base/strings.h"
#include "config/layers.h"
#include "config/policy.h"

namespace checkdocs {
namespace {

void extend(std::vector<std::string>& list, const std::vector<std::string>& more) {
  for (const auto& item : more) {
    if (!holds(list, item)) list.push_back(item);
  }
}

void read_severities(const Setting& table, const std::vector<std::string>& files, const std::vector<std::string>& rules,
                     Config& config) {
  for (const Setting& member : table.members()) {
    if (!holds(rules, member.key())) member.fail_at_key(unknown_word("rule", member.key(), rules));
    const auto level = member.one_of({"critical", "warning", "info", "off"}, "severity");
    config.severities.push_back({member.key(), parse_severity(level), files});
  }
}

void read_scope(const Setting& root, const std::vector<std::string>& rules, Config& config) {
  if (root["include"]) config.include = root["include"].texts();
  if (root["select"]) config.select = root["select"].some_of(rules, "rule");
  extend(config.exclude, root["exclude"].texts());
  extend(config.ignore, root["ignore"].some_of(rules, "rule"));

  read_severities(root["severity"], {}, rules, config);
  for (const Setting& entry : root["override"].items()) {
    entry.allow_keys({"files", "severity"});
    read_severities(entry.required("severity"), entry.required("files").texts(), rules, config);
  }
}

void read_project(const Setting& root, Config& config) {
  if (root["default-branch"]) config.default_branch = root["default-branch"].text();
  if (root["repositories"]) config.repositories.clear();
  for (const Setting& item : root["repositories"].items()) {
    std::string name = item.text();
    if (!contains(name, '/') || contains(name, ':')) item.fail("write a repository as `owner/name`");
    config.repositories.push_back(std::move(name));
  }
  for (const Setting& module : root["modules"].members()) {
    std::erase_if(config.modules, [&](const ModuleAlias& earlier) { return earlier.name == module.key(); });
    config.modules.push_back({module.key(), module.texts()});
  }
}

void read_sections(const Setting& root, const std::vector<std::string>& rules, Config& config, Policy& policy) {
  std::vector<SectionRoute> routes;
  for (const Setting& entry : root["section"].items()) {
    entry.allow_keys({"name", "rules", "files", "needs"});
    SectionRoute route{entry.required("name").text(), entry["rules"].some_of(rules, "rule"), entry["files"].texts()};
    extend(config.sections, {route.section});
    if (entry["needs"]) policy.section_needs[route.section] = entry["needs"].texts();
    if (!route.rules.empty() || !route.files.empty()) routes.push_back(std::move(route));
  }
  // The first route wins a tie, and a later layer must be able to win.
  policy.routes.insert(policy.routes.begin(), routes.begin(), routes.end());
}

// What `unmatched-config` looks at besides the checks. Not `exclude`, which often names what git ignores.
void note_expected_matches(const Setting& root, Policy& policy) {
  const auto expect = [&](const Setting& globs) {
    if (!globs.items().empty()) policy.expected_files.push_back({globs.origin(), globs.texts()});
  };
  for (const Setting& glob : root["include"].items()) expect(glob);
  for (const Setting& entry : root["override"].items()) expect(entry["files"]);
  for (const Setting& entry : root["section"].items()) expect(entry[entry["needs"] ? "needs" : "files"]);
  for (const Setting& module : root["modules"].members()) {
    policy.module_origins.emplace_back(module.key(), module.origin());
  }
}

// A config that lists its sections means those; one that lists none lets each check name its own.
void refuse_unknown_sections(const Setting& root, const std::vector<std::string>& sections) {
  if (sections.empty()) return;
  for (const auto& key : policy_keys()) {
    if (key == "set") continue;
    for (const Setting& entry : root[key].items()) entry["section"].one_of(sections, "section");
  }
}

// Other linters take these in their config files, so a bare "unknown key" would not help.
void refuse_misplaced_keys(const Setting& root) {
  if (const Setting table = root["tool"]) {
    table.fail_at_key("`[tool.check-docs]` is for pyproject.toml; in this file, write its keys at the top");
  }
  for (const char* option : {"base", "baseline", "fail-on", "format", "output", "show-info"}) {
    if (root[option]) root[option].fail_at_key(fmt::format("`{0}` is no key; give --{0} on the command line", option));
  }
}

std::vector<std::string> top_level_keys() {
  auto keys = policy_keys();
  keys.insert(keys.begin(), {"extends", "repositories", "default-branch", "include", "exclude", "select", "ignore",
                             "severity", "override", "section", "modules"});
  return keys;
}

}  // namespace

std::string Config::section_of(std::string_view rule, std::string_view family, std::string_view file) const {
  if (!policy) return {};
  const SectionRoute* best = nullptr;
  const auto specificity = [](const SectionRoute& route) {
    return std::pair(!route.rules.empty(), !route.files.empty());
  };
  for (const SectionRoute& route : policy->routes) {
    if (!route.rules.empty() && !holds(route.rules, rule) && !holds(route.rules, family)) continue;
    if (!route.files.empty() && !globs_select(route.files, file)) continue;
    if (!best || specificity(route) > specificity(*best)) best = &route;
  }
  return best ? best->section : std::string();
}

Config load_config(const ConfigRequest& request) {
  Config config;
  auto policy = std::make_shared<Policy>();
  for (const ConfigLayer& layer : find_layers(request)) {
    const Setting root = layer.settings();
    refuse_misplaced_keys(root);
    root.allow_keys(top_level_keys());
    read_project(root, config);
    read_scope(root, request.rule_names, config);
    read_sections(root, request.rule_names, config, *policy);
    read_policy(root, *policy);
    note_expected_matches(root, *policy);
    refuse_unknown_sections(root, config.sections);
  }
  config.policy = std::move(policy);
  return config;
}

}  // namespace checkdocs
