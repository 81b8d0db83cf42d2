// What must hold for the JSON report of any repository.
#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace checkdocs {

// A way of saving text files.
struct Storage {
  std::string_view name = "UTF-8 with LF";
  Encoding encoding = Encoding::utf8;
  std::string_view line_end = "\n";

  // One of the others, by a test's name and `--gtest_random_seed`.
  static Storage drawn_for(std::string_view test);
  std::string store(std::string_view path, std::string_view text) const;
};

// The findings, one a line, without the commit ids, which follow the bytes of the files.
std::string comparable_findings(std::string_view report);

// Each finding and edit lies in its file, and a finding's span shows its subject.
void expect_spans_to_hold_subjects(std::string_view report, const std::string& folder);

}  // namespace checkdocs
