#include "reports/formats.h"
#include "reports/report_json.h"

namespace checkdocs {
namespace {

constexpr int schema_version = 1;

Json or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

void add_location(Json& object, const Location& location) {
  object["file"] = location.file;
  object["line"] = location.begin.line;
  object["column"] = location.begin.column;
  object["end_line"] = location.end.line;
  object["end_column"] = location.end.column;
}

Json to_json(const Evidence& evidence) {
  Json object{{"text", evidence.text}};
  if (!evidence.file.empty()) object["file"] = evidence.file;
  if (evidence.line != 0) object["line"] = evidence.line;
  if (!evidence.commit.empty()) object["commit"] = evidence.commit;
  return object;
}

Json to_json(const Edit& edit) {
  Json object;
  add_location(object, edit.location);
  object["replacement"] = edit.replacement;
  return object;
}

Json to_json(const Gap& gap) { return {{"what", gap.what}, {"why", gap.why}}; }

Json to_json(const Report::Section& section) {
  Json object{{"section", section.name},
              {"issues", section.critical + section.warning + section.info},
              {"critical", section.critical},
              {"warning", section.warning},
              {"info", section.info}};
  if (!section.not_checked.empty()) object["not_checked"] = section.not_checked;
  return object;
}

Json to_json(const BaselineEntry& entry) {
  return {{"file", entry.file}, {"rule", entry.rule}, {"subject", entry.subject}};
}

Json to_json(const Upstream::Landed& landed) {
  return {{"commit", landed.commit}, {"date", landed.date}, {"subject", landed.subject}};
}

Json to_json(const Finding& finding);

template <typename T>
Json to_array(const std::vector<T>& items) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(to_json(item));
  return array;
}

Json to_json(const Finding& finding) {
  Json object{{"rule", finding.rule}, {"section", finding.section}, {"severity", to_string(finding.severity)}};
  add_location(object, finding.location);
  object["subject"] = finding.subject;
  object["message"] = finding.message;
  object["evidence"] = to_array(finding.evidence);
  object["fix"] = {{"text", finding.fix}, {"edits", to_array(finding.edits)}};
  object["fingerprint"] = finding.fingerprint;
  if (finding.cause) object["cause"] = {{"file", finding.cause->file}, {"line", finding.cause->begin.line}};
  return object;
}

Json to_json(const Upstream& upstream) {
  return {{"remote", upstream.remote},
          {"url", upstream.url},
          {"branch", upstream.branch},
          {"revision", upstream.revision},
          {"merge_base", upstream.merge_base.empty() ? Json() : Json(upstream.merge_base)},
          {"landed", to_array(upstream.landed)},
          {"conflicts", upstream.conflicts}};
}

Json summary_of(const Report& report) {
  Json summary{{"critical", report.count(Severity::critical)},
               {"warning", report.count(Severity::warning)},
               {"info", report.count(Severity::info)},
               {"suppressed", report.suppressed},
               {"baselined", report.baselined}};
  if (report.change) {
    summary["fixed"] = report.change->fixed;
    summary["in_base"] = report.change->old;
  }
  summary["sections"] = to_array(report.sections);
  return summary;
}

}  // namespace

Json report_to_json(const Report& report) {
  Json root{{"schema_version", schema_version}};
  root["source"] = {{"revision", or_null(report.source.revision)},
                    {"base", or_null(report.source.base)},
                    {"branch", report.source.branch.empty() ? Json() : Json(report.source.branch)},
                    {"history", report.source.history}};
  if (report.upstream) root["upstream"] = to_json(*report.upstream);
  root["findings"] = to_array(report.findings);
  root["summary"] = summary_of(report);
  root["claims"] = {
      {"verified", report.claims.verified}, {"drifted", report.claims.drifted}, {"unknown", report.claims.unknown}};
  root["not_checked"] = to_array(report.not_checked);
  if (!report.stale_baseline.empty()) root["stale_baseline"] = to_array(report.stale_baseline);
  if (report.graph) root["graph"] = graph_to_json(*report.graph);
  if (report.coverage) root["coverage"] = coverage_to_json(*report.coverage);
  return root;
}

std::string render_json(const Report& report, const Style& /*style*/) { return dump(report_to_json(report)); }

}  // namespace checkdocs
