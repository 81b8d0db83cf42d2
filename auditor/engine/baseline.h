// A baseline lists the findings that a project has accepted for now: a sorted line for each, with no line number, so
// that it survives edits and merges like any other text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/files.h"
#include "model/baseline_entry.h"
#include "model/finding.h"

namespace checkdocs {

std::string format_baseline(const std::vector<Finding>& findings);
// Throws an Error that names the file and the line.
std::vector<BaselineEntry> parse_baseline(std::string_view text, std::string_view file_name);

// Takes the listed findings out, and returns the entries that matched none. An entry whose file is gone matches by rule
// and subject.
std::vector<BaselineEntry> apply_baseline(const std::vector<BaselineEntry>& baseline, const Files& files,
                                          std::vector<Finding>& findings);

}  // namespace checkdocs
