#include "engine/selection.h"

#include "base/error.h"
#include "base/glob.h"
#include "base/path.h"
#include "rules/table.h"

namespace checkdocs {
namespace {

void check_names(const std::vector<std::string>& names, std::string_view option) {
  const auto known = rule_names();
  for (const auto& name : names) {
    if (holds(known, name)) continue;
    const std::string hint = did_you_mean(name, known);
    throw Error("{}: there is no rule `{}`{}", option, name, hint.empty() ? "; `check-docs rules` lists them" : hint);
  }
}

bool lists(const std::vector<std::string>& names, const Rule& rule) {
  return holds(names, rule.id) || holds(names, rule.family);
}

bool is_selected(const Rule& rule, const std::vector<std::string>& select) {
  if (rule.only_if_selected) return holds(select, rule.id);
  return select.empty() || lists(select, rule);
}

}  // namespace

Selection::Selection(const Request& request, const Config& config) : request_(request), config_(config) {
  check_names(request.select, "--select");
  check_names(request.ignore, "--ignore");
  for (const Rule* rule : all_rules()) {
    const bool ignored =
        lists(request.ignore, *rule) || (lists(config.ignore, *rule) && !holds(request.select, rule->id));
    if (!ignored && is_selected(*rule, request.select.empty() ? config.select : request.select)) rules_.push_back(rule);
  }
}

bool Selection::wants(const File& file) const {
  const auto covers = [&](const std::string& path) { return is_within(file.path(), path); };
  if (!request_.paths.empty() && std::none_of(request_.paths.begin(), request_.paths.end(), covers)) return false;
  if (file.role() == Role::vendored || globs_select(config_.exclude, file.path())) return false;
  return config_.include.empty() || !is_doc(file.language()) || globs_select(config_.include, file.path());
}

std::optional<Severity> Selection::severity(const Rule& rule, const Judgement& judgement) const {
  std::optional<Severity> severity = judgement.verdict.severity.value_or(rule.severity);
  for (const auto& change : config_.severities) {
    const bool applies = change.files.empty() || globs_select(change.files, judgement.place.file->path());
    if (applies && (change.rule == rule.id || change.rule == rule.family)) severity = change.severity;
  }
  return severity;
}

bool could_report(const Project& project, const Selection& selection, const Rule& rule) {
  if (rule.id == "dead-url" && !project.probes->is_online()) return false;
  if (rule.id == "sphinx-build" && !project.probes->may_run_sphinx()) return false;
  return holds(selection.rules(), &rule);
}

}  // namespace checkdocs
