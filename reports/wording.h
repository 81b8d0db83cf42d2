// Phrases that several formats share.
#pragma once

#include <string>

#include "model/report.h"

namespace checkdocs {

// Its text, and its place unless the text names the file already.
std::string describe(const Evidence& evidence);
// "1 critical, 3 warnings, 2 info", or "No findings".
std::string describe_counts(const Report& report);
std::string describe_claims(const Report& report);

}  // namespace checkdocs
