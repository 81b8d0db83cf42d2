#include "engine/baseline.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

constexpr std::string_view header = "# check-docs baseline: file, rule and subject. --write-baseline renews it.\n";

// A field is only ever compared, never read back, so it is enough that it holds no tab or line end.
std::string field(std::string_view text) { return std::string(trim(replace_all(printable(text), "\t", " "))); }

BaselineEntry entry_of(const Finding& finding) {
  return {field(finding.location.file), finding.rule, field(finding.subject)};
}

}  // namespace

std::string format_baseline(const std::vector<Finding>& findings) {
  std::vector<std::string> lines;
  lines.reserve(findings.size());
  for (const auto& finding : findings) {
    const auto [file, rule, subject] = entry_of(finding);
    lines.push_back(fmt::format("{}\t{}\t{}\n", file, rule, subject));
  }
  std::ranges::sort(lines);
  return std::string(header) + join(lines, "");
}

std::vector<BaselineEntry> parse_baseline(std::string_view text, std::string_view file_name) {
  std::vector<BaselineEntry> entries;
  size_t number = 0;
  for (const auto line : split_lines(text)) {
    ++number;
    if (trim(line).empty() || (line.starts_with('#') && !contains(line, '\t'))) continue;
    auto fields = split(line, "\t");
    if (fields.size() == 4 && is_blank(fields[3])) fields.pop_back();
    if (fields.size() != 3) {
      throw Error(
          "{}:{}: a baseline's line is a file, a rule and a subject, with tabs between; renew it with "
          "--write-baseline",
          file_name, number);
    }
    entries.push_back({field(fields[0]), field(fields[1]), field(fields[2])});
  }
  return entries;
}

std::vector<BaselineEntry> apply_baseline(const std::vector<BaselineEntry>& baseline, const Files& files,
                                          std::vector<Finding>& findings) {
  std::multiset<BaselineEntry> unused(baseline.begin(), baseline.end());
  std::erase_if(findings, [&](const Finding& finding) { return !unused.extract(entry_of(finding)).empty(); });

  std::multimap<std::string, BaselineEntry> homeless;
  std::vector<BaselineEntry> stale;
  for (const auto& entry : unused) {
    if (files.find(entry.file)) {
      stale.push_back(entry);
    } else {
      homeless.emplace(entry.rule + "\t" + entry.subject, entry);
    }
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return !homeless.extract(finding.rule + "\t" + field(finding.subject)).empty();
  });
  for (const auto& [key, entry] : homeless) stale.push_back(entry);
  std::ranges::sort(stale);
  return stale;
}

}  // namespace checkdocs
