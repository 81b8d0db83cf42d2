#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/terminal.h"
#include "engine/audit.h"
#include "engine/baseline.h"
#include "engine/patch.h"
#include "graph/export.h"
#include "reports/formats.h"

namespace checkdocs {
namespace {

struct Destination {
  const Format* format;
  std::string file;  // empty for standard output
};

// Before the audit, so that a misspelt format costs no wait.
std::vector<Destination> destinations_of(const Options& options) {
  std::vector<Destination> destinations{
      {&format_named(options.format.empty() ? "text" : options.format), options.output}};
  for (const auto& report : options.reports) {
    destinations.push_back({&format_named(before(report, "=")), std::string(after(report, "="))});
  }
  return destinations;
}

void write_reports(const std::vector<Destination>& destinations, const Report& report, const Options& options) {
  for (const auto& [format, file] : destinations) {
    const bool is_main = &file == &destinations.front().file;
    write_output(file, format->render(report, {is_main && uses_color(options), options.show_info}));
  }
  const auto is_github = [](const Destination& destination) { return destination.format->name == "github"; };
  const std::string summary(environment_variable("GITHUB_STEP_SUMMARY"));
  if (!summary.empty() && std::ranges::any_of(destinations, is_github))
    append_output(summary, render_job_summary(report));
}

void print_notices(const Report& report) {
  for (const auto& gap : report.not_checked) print_notice("not checked", gap.what + ": " + gap.why);
  for (const auto& [file, rule, subject] : report.stale_baseline) {
    print_notice("stale baseline entry", fmt::format("{}: {} `{}`", file, rule, subject));
  }
}

}  // namespace

int run_check(const Options& options) {
  const auto destinations = destinations_of(options);
  ProgressLine progress;
  Request request = options.request;
  request.progress = [&](std::string_view step, size_t done, size_t total) { progress.show(step, done, total); };
  // A baseline that is being renewed must list the findings that the old one hides.
  if (!options.baseline.empty() && options.write_baseline.empty()) {
    request.baseline = parse_baseline(Text(read_input(options.baseline, "--baseline")).view(), options.baseline);
  }
  const Project project = open_project(request);
  for (const auto& typed : options.paths) request.paths.push_back(path_in_project(project, typed));

  Report report = make_report(project, request, judge_project(project, request));
  report.patch = make_patch(project, report.findings);
  if (options.with_graph) report.graph = std::make_shared<const GraphData>(export_graph(*project.docs));
  progress.wipe();
  print_notices(report);
  write_reports(destinations, report, options);
  if (!options.write_baseline.empty()) {
    replace_file(options.write_baseline, format_baseline(report.findings));
    print_notice("baseline",
                 fmt::format("{} lists {}", options.write_baseline, count_of(report.findings.size(), "finding")));
    return 0;
  }
  return options.fail_on && !report.findings.empty() && report.findings.front().severity >= *options.fail_on ? 1 : 0;
}

}  // namespace checkdocs
