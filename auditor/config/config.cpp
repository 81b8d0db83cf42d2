#include "config/config.h"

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
    entry.allow_keys({"name", "rules", "files"});
    SectionRoute route{entry.required("name").text(), entry["rules"].some_of(rules, "rule"), entry["files"].texts()};
    extend(config.sections, {route.section});
    if (!route.rules.empty() || !route.files.empty()) routes.push_back(std::move(route));
  }
  // The first route wins a tie, and a later layer must be able to win.
  policy.routes.insert(policy.routes.begin(), routes.begin(), routes.end());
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
    root.allow_keys({"extends", "repositories", "default-branch", "include", "exclude", "select", "ignore", "severity",
                     "override", "section", "modules"});
    read_project(root, config);
    read_scope(root, request.rule_names, config);
    read_sections(root, request.rule_names, config, *policy);
  }
  config.policy = std::move(policy);
  return config;
}

}  // namespace checkdocs
