#include <array>

#include "reports/formats.h"
#include "reports/json_value.h"
#include "reports/wording.h"

namespace checkdocs {

std::string render_gitlab(const Report& report, const Style& /*style*/) {
  constexpr std::array severities{"info", "major", "critical"};
  Json issues = Json::array();
  for (const auto& finding : report.findings) {
    issues.push_back(
        {{"description", describe_in_full(finding)},
         {"check_name", finding.rule},
         {"fingerprint", finding.fingerprint},
         {"severity", severities[static_cast<size_t>(finding.severity)]},
         {"location", {{"path", finding.location.file}, {"lines", {{"begin", finding.location.begin.line}}}}}});
  }
  return dump(issues);
}

}  // namespace checkdocs
