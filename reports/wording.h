// Phrases that several formats share.
#pragma once

#include <string>

#include "model/report.h"

namespace checkdocs {

// Its text, and its place unless the text names the file already.
std::string describe(const Evidence& evidence);
// "docs/guide.md:14".
std::string describe_line(const Location& location);
// Its message, evidence, cause and fix, on one line.
std::string describe_in_full(const Finding& finding);
// "Fetched upstream/main at 1a2b3c4 from URL; 3 commits landed since the merge base, 5d6e7f8".
std::string describe(const Upstream& upstream);
std::string describe(const Upstream::Landed& landed);
// "1 critical, 3 warnings, 2 info", or "No findings". `info_remark` follows the count of info findings.
std::string describe_counts(const Report& report, std::string_view info_remark = "");
std::string describe_claims(const Report& report);

}  // namespace checkdocs
