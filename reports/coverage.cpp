#include "reports/coverage.h"

#include <fmt/format.h>

#include <set>
#include <span>

#include "base/strings.h"
#include "base/targets.h"
#include "base/unicode.h"
#include "reports/markdown_text.h"
#include "reports/report_json.h"

namespace checkdocs {
namespace {

using Cell = Coverage::Cell;
using Row = std::span<const Cell>;

constexpr std::string_view no_ops = "No ops or kernels found.\n";

std::vector<Row> rows_of(const Coverage& coverage) {
  std::vector<Row> rows;
  for (const Cell& cell : coverage.cells) {
    const Cell* first = rows.empty() ? nullptr : rows.back().data();
    if (first && first->op == cell.op && first->file == cell.file && first->line == cell.line) {
      rows.back() = {first, rows.back().size() + 1};
    } else {
      rows.emplace_back(&cell, 1);
    }
  }
  return rows;
}

std::string summary_of(const Coverage& coverage) {
  std::vector<std::string> counts;
  for (const Support status : {Support::backed, Support::skipped_only, Support::unbacked, Support::unknown}) {
    const auto count = std::count_if(coverage.cells.begin(), coverage.cells.end(),
                                     [&](const Cell& cell) { return cell.status == status; });
    counts.push_back(fmt::format("{} {}", count, to_string(status)));
  }
  return join(counts, ", ");
}

std::string heading_of(const std::string& device) {
  return device == any_device ? "Any device" : device == no_device ? "No implementation" : upper(device);
}

std::string mark_of(const Cell& cell) {
  switch (cell.status) {
    case Support::backed:
      return cell.dtypes.empty() ? "✅" : fmt::format("✅ ({})", join(cell.dtypes, ", "));
    case Support::skipped_only:
      return "⚠️ tests skipped";
    case Support::unbacked:
      return "⚠️ untested";
    case Support::unknown:
      break;
  }
  return "❔";
}

}  // namespace

std::string render_coverage_text(const Coverage& coverage) {
  if (coverage.cells.empty()) return std::string(no_ops);
  std::string out;
  const auto add_line = [&](const std::string& line) { out += printable(trim_right(line)) + "\n"; };
  for (const Row row : rows_of(coverage)) {
    add_line(fmt::format("{}  {}:{}", row[0].op, row[0].file, row[0].line));
    for (const Cell& cell : row) {
      add_line(
          fmt::format("  {:<6} {:<12}  {}{}", cell.device, to_string(cell.status), join(cell.dtypes, " "), cell.why));
      for (const auto& test : cell.tests) {
        add_line(fmt::format("{:9}{}:{} {} -> {}", "", test.file, test.line, test.name, join(test.via, " -> ")));
      }
    }
  }
  return out +
         fmt::format("\n{}. Backed means that a test reaches it, not that the test passes.\n", summary_of(coverage));
}

std::string render_coverage_markdown(const Coverage& coverage) {
  if (coverage.cells.empty()) return std::string(no_ops);
  std::set<std::string> devices;
  for (const Cell& cell : coverage.cells) devices.insert(cell.device);
  std::string out = "| Op |";
  for (const auto& device : devices) out += fmt::format(" {} |", markdown_text(heading_of(device)));
  out += " Tests |\n|---|";
  for (size_t column = 0; column <= devices.size(); ++column) out += "---|";
  for (const Row row : rows_of(coverage)) {
    out += fmt::format("\n| {} |", markdown_text("`" + row[0].op + "`"));
    for (const auto& device : devices) {
      const auto cell = std::find_if(row.begin(), row.end(), [&](const Cell& other) { return other.device == device; });
      out += cell == row.end() ? " |" : fmt::format(" {} |", mark_of(*cell));
    }
    std::set<std::string> tests;
    for (const Cell& cell : row) {
      for (const auto& test : cell.tests) tests.insert(markdown_text("`" + test.name + "`"));
    }
    out += tests.empty() ? " |" : fmt::format(" {} |", join(tests, ", "));
  }
  return out +
         "\n\n✅ a test reaches it, which is not to say that the test passes; ⚠️ implemented, but no test that "
         "runs reaches it; ❔ cannot be told.\n";
}

Json coverage_to_json(const Coverage& coverage) {
  Json cells = Json::array();
  for (const Cell& cell : coverage.cells) {
    Json tests = Json::array();
    for (const auto& test : cell.tests) {
      tests.push_back({{"file", test.file}, {"line", test.line}, {"name", test.name}, {"via", test.via}});
    }
    cells.push_back({{"op", cell.op},
                     {"kind", cell.kind},
                     {"file", cell.file},
                     {"line", cell.line},
                     {"device", cell.device},
                     {"status", to_string(cell.status)},
                     {"why", cell.why.empty() ? Json() : Json(cell.why)},
                     {"dtypes", cell.dtypes},
                     {"kernels", cell.kernels},
                     {"tests", std::move(tests)}});
  }
  return {{"ops", std::move(cells)}};
}

std::string render_coverage_json(const Coverage& coverage) { return dump(coverage_to_json(coverage)); }

}  // namespace checkdocs
