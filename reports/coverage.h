#pragma once

#include <string>

#include "model/coverage.h"

namespace checkdocs {

std::string render_coverage_text(const Coverage& coverage);
std::string render_coverage_markdown(const Coverage& coverage);
std::string render_coverage_json(const Coverage& coverage);

}  // namespace checkdocs
