#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/terminal.h"
#include "engine/audit.h"
#include "reports/formats.h"

namespace checkdocs {

int run_check(const Options& options) {
  const Format& format = format_named(options.format.empty() ? "text" : options.format);
  ProgressLine progress;
  Request request = options.request;
  request.progress = [&](std::string_view step, size_t done, size_t total) { progress.show(step, done, total); };
  const Project project = open_project(request);
  for (const auto& typed : options.paths) request.paths.push_back(path_in_project(project, typed));

  const Report report = make_report(project, request, judge_project(project, request));
  progress.wipe();
  for (const auto& gap : report.not_checked) print_notice("not checked", gap.what + ": " + gap.why);
  write_output(options.output, format.render(report, {uses_color(options), options.show_info}));
  const bool fails =
      options.fail_on && !report.findings.empty() && report.findings.front().severity >= *options.fail_on;
  return fails ? 1 : 0;
}

}  // namespace checkdocs
