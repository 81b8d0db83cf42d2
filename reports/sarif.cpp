#include <fmt/format.h>

#include <array>
#include <map>

#include "base/url.h"
#include "reports/formats.h"
#include "reports/json_value.h"
#include "reports/wording.h"

namespace checkdocs {
namespace {

constexpr size_t most_results = 25'000;  // GitHub refuses a file with more

const char* level_of(Severity severity) {
  return std::array{"note", "warning", "error"}[static_cast<size_t>(severity)];
}

// In a message, braces mark a placeholder and brackets a link.
Json message(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (c == '[' || c == ']') escaped += '\\';
    escaped += c;
  }
  return {{"text", escaped}};
}

Json artifact(std::string_view path) { return {{"uri", uri_path(path)}, {"uriBaseId", "%SRCROOT%"}}; }

Json region(const Location& location) {
  return {{"startLine", location.begin.line},
          {"startColumn", location.begin.column},
          {"endLine", location.end.line},
          {"endColumn", location.end.column}};
}

Json place(std::string_view file, Json region) {
  return {{"physicalLocation", {{"artifactLocation", artifact(file)}, {"region", std::move(region)}}}};
}

Json fix_of(const Finding& finding) {
  std::map<std::string, Json> by_file;
  for (const auto& [location, replacement] : finding.edits) {
    by_file[location.file].push_back(
        {{"deletedRegion", region(location)}, {"insertedContent", {{"text", replacement}}}});
  }
  Json changes = Json::array();
  for (const auto& [file, replacements] : by_file) {
    changes.push_back({{"artifactLocation", artifact(file)}, {"replacements", replacements}});
  }
  return {{"description", message(finding.fix)}, {"artifactChanges", changes}};
}

// Code scanning shows an alert on a pull request only if its line is in the diff, so a finding stands at its cause.
Json result_of(const Finding& finding) {
  Json claim = place(finding.location.file, region(finding.location));
  Json result{{"ruleId", finding.rule}, {"level", level_of(finding.severity)}};
  if (finding.cause) {
    result["message"] = message(describe_line(finding.location) + ": " + describe_in_full(finding));
    result["locations"] = Json::array({place(finding.cause->file, {{"startLine", finding.cause->begin.line}})});
    claim["message"] = message(finding.message);
    result["relatedLocations"] = Json::array({claim});
  } else {
    result["message"] = message(describe_in_full(finding));
    result["locations"] = Json::array({claim});
  }
  result["partialFingerprints"] = {{"checkDocsFingerprint/v1", finding.fingerprint}};
  if (!finding.edits.empty()) result["fixes"] = Json::array({fix_of(finding)});
  return result;
}

Json driver_of(const Report& report) {
  Json rules = Json::array();
  for (const auto& rule : report.rules) {
    Json help = message(fmt::format("{}. `check-docs explain {}` tells more.", rule.summary, rule.id));
    if (!rule.page.empty()) help["markdown"] = replace_all(replace_all(rule.page, "{", "{{"), "}", "}}");
    rules.push_back({{"id", rule.id},
                     {"shortDescription", message(rule.summary)},
                     {"fullDescription", message(rule.summary + ".")},
                     {"help", help},
                     {"defaultConfiguration", {{"level", level_of(rule.severity)}}}});
  }
  return {{"name", "check-docs"}, {"version", CHECK_DOCS_VERSION}, {"rules", rules}};
}

}  // namespace

std::string render_sarif(const Report& report, const Style& /*style*/) {
  Json results = Json::array();
  for (const auto& finding : report.findings) {
    if (results.size() < most_results) results.push_back(result_of(finding));
  }
  Json notices = Json::array();
  const auto notice = [&](const std::string& text) {
    notices.push_back({{"level", "note"}, {"message", message(text)}});
  };
  for (const auto& gap : report.not_checked) notice(fmt::format("Not checked: {}: {}", gap.what, gap.why));
  if (report.findings.size() > most_results) notice(fmt::format("Only the worst {} findings are listed", most_results));

  const Json invocation{{"executionSuccessful", true}, {"toolExecutionNotifications", notices}};
  const Json run{{"tool", {{"driver", driver_of(report)}}},
                 {"columnKind", "unicodeCodePoints"},
                 {"invocations", Json::array({invocation})},
                 {"results", results}};
  return dump({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Json::array({run})}});
}

}  // namespace checkdocs
