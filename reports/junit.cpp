#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/unicode.h"
#include "reports/formats.h"
#include "reports/wording.h"

namespace checkdocs {
namespace {

// XML has no way to write control characters, or these two.
std::string legal(std::string_view text) {
  return replace_all(replace_all(printable(text), "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name).set_value(legal(value).c_str());
}

// Info is listed as skipped, so that a viewer's count of failures agrees with the default exit code.
void add_case(pugi::xml_node suite, const Finding& finding) {
  pugi::xml_node test = suite.append_child("testcase");
  // Viewers drop a case whose name repeats, and match cases between runs by name.
  set(test, "name", fmt::format("{}: {} [{}]", finding.rule, finding.subject, finding.fingerprint));
  set(test, "classname", finding.location.file);
  set(test, "file", finding.location.file);
  set(test, "line", std::to_string(finding.location.begin.line));
  pugi::xml_node outcome = test.append_child(finding.severity == Severity::info ? "skipped" : "failure");
  set(outcome, "message", finding.message);
  if (finding.severity != Severity::info) set(outcome, "type", to_string(finding.severity));
  outcome.text().set(legal(describe_line(finding.location) + ": " + describe_in_full(finding)).c_str());
}

}  // namespace

std::string render_junit(const Report& report, const Style& /*style*/) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  pugi::xml_node suite = suites.append_child("testsuite");
  const size_t skipped = report.count(Severity::info);
  for (const pugi::xml_node node : {suites, suite}) {
    set(node, "name", "check-docs");
    set(node, "tests", std::to_string(std::max<size_t>(report.findings.size(), 1)));
    set(node, "failures", std::to_string(report.findings.size() - skipped));
    set(node, "errors", "0");
  }
  set(suite, "skipped", std::to_string(skipped));
  for (const auto& finding : report.findings) add_case(suite, finding);
  if (report.findings.empty()) {
    const pugi::xml_node test = suite.append_child("testcase");
    set(test, "name", "The docs agree with the code");
    set(test, "classname", "check-docs");
  }
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace checkdocs
