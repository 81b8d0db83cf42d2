#include <fmt/format.h>

#include <array>

#include "base/unicode.h"
#include "reports/formats.h"
#include "reports/wording.h"

namespace checkdocs {
namespace {

constexpr size_t context_columns = 80;  // of a long line, on each side of the subject

struct Palette {
  bool color;

  std::string paint(std::string_view code, std::string_view text) const {
    return color ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
  }
  std::string alarm(Severity severity, std::string_view text) const {
    return paint(std::array{"1;36", "1;33", "1;31"}[static_cast<size_t>(severity)], text);
  }
  std::string frame(std::string_view text) const { return paint("34", text); }
  std::string bold(std::string_view text) const { return paint("1", text); }
};

// The columns from `first` up to `last` of a line, safe to print.
std::string columns(std::string_view line, size_t first, size_t last) {
  size_t at = 0;
  size_t column = 1;
  for (; column < first && at < line.size(); ++column) next_code_point(line, at);
  const size_t begin = at;
  for (; column < last && at < line.size(); ++column) next_code_point(line, at);
  return printable(line.substr(begin, at - begin));
}

std::string snippet(const Finding& finding, const std::string& margin, const Palette& palette) {
  const std::string_view line = finding.source_line;
  if (trim(line).empty()) return {};
  const auto& [file, begin, end] = finding.location;
  const size_t length = count_code_points(line);
  const size_t stop = std::min(end.line == begin.line ? end.column : length + 1, begin.column + 2 * context_columns);
  const size_t first = begin.column > context_columns ? begin.column - context_columns : 1;
  const std::string lead = (first > 1 ? "…" : "") + columns(line, first, begin.column);
  const std::string subject = columns(line, begin.column, stop);
  const std::string rest = columns(line, stop, stop + context_columns) + (stop + context_columns <= length ? "…" : "");
  const std::string bar = palette.frame(margin + " |");
  return fmt::format("{}\n{} {}{}{}\n{} {}{}\n", bar, palette.frame(fmt::format("{} |", begin.line)), lead, subject,
                     rest, bar, std::string(display_width(lead), ' '),
                     palette.alarm(finding.severity, std::string(std::max<size_t>(display_width(subject), 1), '^')));
}

std::string place_of(const Location& location) {
  return fmt::format("{}:{}:{}", printable(location.file), location.begin.line, location.begin.column);
}

// The places of one fault: the first in full, the others by name.
std::string render_group(const std::vector<const Finding*>& group, const Palette& palette) {
  const Finding& finding = *group.front();
  const std::string margin(std::to_string(finding.location.begin.line).size(), ' ');
  std::string out =
      fmt::format("{}: {}\n{} {}\n",
                  palette.alarm(finding.severity, fmt::format("{}[{}]", to_string(finding.severity), finding.rule)),
                  palette.bold(printable(finding.message)), palette.frame(margin + "-->"), place_of(finding.location));
  out += snippet(finding, margin, palette);
  const auto note = [&](std::string_view text) { out += fmt::format("{} {}\n", palette.frame(margin + " ="), text); };
  for (const auto& evidence : finding.evidence) note(printable(describe(evidence)));
  if (finding.cause) note("caused by the change at " + printable(describe_line(*finding.cause)));
  for (size_t index = 1; index < group.size(); ++index) note("also at " + place_of(group[index]->location));
  std::string fix = printable(finding.fix);
  if (fix.size() > 1 && is_lower(fix[1])) fix[0] = lower(fix[0]);
  note(palette.bold("fix:") + " " + fix);
  return out + "\n";
}

std::vector<std::vector<const Finding*>> group_by_fault(const Report& report, const Style& style) {
  std::vector<std::vector<const Finding*>> groups;
  StringMap<size_t> indices;
  for (const auto& finding : report.findings) {
    if (finding.severity == Severity::info && !style.show_info) continue;
    auto key = fmt::format("{}\n{}\n{}\n{}", to_string(finding.severity), finding.rule, finding.message, finding.fix);
    for (const auto& evidence : finding.evidence) key += describe(evidence);
    const auto [entry, is_new] = indices.emplace(key, groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(&finding);
  }
  return groups;
}

std::string render_upstream(const Upstream& upstream, const Palette& palette) {
  constexpr size_t most_listed = 20;
  std::string out = palette.bold(printable(describe(upstream))) + "\n";
  const size_t listed = std::min(upstream.landed.size(), most_listed);
  for (size_t index = 0; index < listed; ++index) out += "  " + printable(describe(upstream.landed[index])) + "\n";
  if (listed < upstream.landed.size()) out += fmt::format("  and {} more\n", upstream.landed.size() - listed);
  for (const auto& path : upstream.conflicts)
    out += "  conflict, so upstream's side was read: " + printable(path) + "\n";
  return out + "\n";
}

}  // namespace

std::string render_text(const Report& report, const Style& style) {
  const Palette palette{style.color};
  std::string out = report.upstream ? render_upstream(*report.upstream, palette) : "";
  for (const auto& group : group_by_fault(report, style)) out += render_group(group, palette);
  const std::string counts = describe_counts(report, style.show_info ? "" : " (see them with --show-info)");
  return out + fmt::format("{}. {}.\n", palette.bold(counts), describe_claims(report));
}

}  // namespace checkdocs
