#include "tests/support/properties.h"

#include <gtest/gtest.h>

#include <array>
#include <nlohmann/json.hpp>

#include "base/path.h"
#include "base/regex.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

namespace checkdocs {
namespace {

using Json = nlohmann::json;

std::string text_at(const Json& place, const std::string& folder) {
  const Text text(read_file(folder + "/" + place["file"].get<std::string>()));
  const Position begin{place["line"], place["column"]};
  const Position end{place["end_line"], place["end_column"]};
  EXPECT_TRUE(begin <= end && text.position(text.offset(begin)) == begin && text.position(text.offset(end)) == end)
      << "outside its file: " << place;
  return std::string(text.slice({text.offset(begin), text.offset(end)}));
}

// Some findings are about a whole file, or about something that it or its config lacks.
bool stands_at_its_subject(const Json& finding) {
  return finding["subject"] != finding["file"] &&
         !is_one_of(finding["rule"].get<std::string>(),
                    {"expectation", "list-mismatch", "test-policy", "unmatched-config"});
}

// A subject may join several things, as `fire(heat)` and `HEAT=3` do, and then its span is that of one of them. An op's
// has a namespace that the code spells otherwise.
bool shows(std::string_view spanned, std::string_view subject) {
  return !spanned.empty() && (contains(subject, trim(spanned, "\"'")) || contains(spanned, after_last(subject, "::")));
}

}  // namespace

Storage Storage::drawn_for(std::string_view test) {
  static constexpr std::array<Storage, 6> others{{
      {"UTF-8 with CRLF", Encoding::utf8, "\r\n"},
      {"UTF-8 with CR", Encoding::utf8, "\r"},
      {"UTF-8 with a BOM", Encoding::utf8_with_bom, "\n"},
      {"UTF-8 with a BOM and CRLF", Encoding::utf8_with_bom, "\r\n"},
      {"UTF-16LE with CRLF", Encoding::utf16_little, "\r\n"},
      {"UTF-16BE", Encoding::utf16_big, "\n"},
  }};
  return others[(stable_hash(test) + GTEST_FLAG_GET(random_seed)) % others.size()];
}

std::string Storage::store(std::string_view path, std::string_view text) const {
  // Git reads its own files, and only as UTF-8.
  if (name_of(path).starts_with(".git")) return std::string(text);
  return encode(replace_all(text, "\n", line_end), encoding);
}

std::string comparable_findings(std::string_view report) {
  static const Regex commit_id(R"(\b[0-9a-f]{7}([0-9a-f]{33})?\b)");
  std::string lines;
  for (const auto parsed = Json::parse(report); const auto& finding : parsed["findings"]) {
    lines += commit_id.replace_all(finding.dump(), "COMMIT") + "\n";
  }
  return lines;
}

void expect_spans_to_hold_subjects(std::string_view report, const std::string& folder) {
  for (const auto parsed = Json::parse(report); const auto& finding : parsed["findings"]) {
    // A built-in profile is no file of the repository.
    if (finding["file"].get<std::string>().starts_with("profiles/")) continue;
    const std::string spanned = text_at(finding, folder);
    const std::string subject = finding["subject"];
    EXPECT_TRUE(!stands_at_its_subject(finding) || shows(spanned, subject))
        << finding["rule"] << " about `" << subject << "` spans `" << spanned << "`";
    for (const auto& edit : finding["fix"].value("edits", Json::array())) text_at(edit, folder);
  }
}

}  // namespace checkdocs
