#include "base/cache.h"
#include "base/error.h"
#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/terminal.h"
#include "cli/transcript.h"
#include "engine/audit.h"
#include "engine/baseline.h"
#include "engine/patch.h"
#include "graph/export/export.h"
#include "graph/kernels/backing.h"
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

bool has_format(const std::vector<Destination>& destinations, std::string_view name) {
  return std::ranges::any_of(destinations, [&](const Destination& one) { return one.format->name == name; });
}

using Channel = Transcript::Channel;

Transcript tell(const Report& report, const std::vector<Destination>& destinations, const Options& options) {
  Transcript transcript;
  auto& steps = transcript.steps;
  for (const auto& gap : report.not_checked)
    steps.push_back({Channel::notice, "not checked", gap.what + ": " + gap.why});
  for (const auto& [file, rule, subject] : report.stale_baseline) {
    steps.push_back({Channel::notice, "stale baseline entry", fmt::format("{}: {} `{}`", file, rule, subject)});
  }
  for (const auto& [format, file] : destinations) {
    const bool is_main = &file == &destinations.front().file;
    steps.push_back(
        {Channel::output, file, format->render(report, {is_main && uses_color(options), options.show_info})});
  }
  if (has_format(destinations, "github")) steps.push_back({Channel::job_summary, "", render_job_summary(report)});
  if (!options.write_baseline.empty()) {
    steps.push_back({Channel::baseline, options.write_baseline, format_baseline(report.findings)});
    steps.push_back({Channel::notice, "baseline",
                     fmt::format("{} lists {}", options.write_baseline, count_of(report.findings.size(), "finding"))});
  } else if (options.fail_on && !report.findings.empty() && report.findings.front().severity >= *options.fail_on) {
    transcript.exit_code = 1;
  }
  return transcript;
}

// Prints the time of each step as the next one starts.
class Stopwatch {
 public:
  Stopwatch(bool is_on, std::string_view step) : is_on_(is_on), step_(step) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { start(""); }  // NOLINT(bugprone-exception-escape): only if memory runs out

  void start(std::string_view step) {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double, std::milli> taken = now - std::exchange(start_, now);
    if (is_on_) print_notice("timing", fmt::format("{} {:.1f} ms", std::exchange(step_, step), taken.count()));
  }

 private:
  bool is_on_;
  std::string step_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

Transcript audit(const Options& options, const std::vector<Destination>& destinations,
                 const std::optional<Inputs>& inputs, Stopwatch& stopwatch) {
  ProgressLine progress;
  Request request = options.request;
  request.one_rule_at_a_time = options.timings;
  request.progress = [&](std::string_view step, size_t done, size_t total) {
    stopwatch.start(step);
    if (!options.timings) progress.show(step, done, total);
  };
  // A baseline that is being renewed must list the findings that the old one hides.
  if (!options.baseline.empty() && options.write_baseline.empty()) {
    const Text text(read_input(options.baseline, "--baseline"));
    if (text.encoding() == Encoding::binary)
      throw Error("{} is not a text file; renew it with --write-baseline", options.baseline);
    request.baseline = parse_baseline(text.view(), options.baseline);
  }
  // Never freed: the process is about to end, and freeing every tree and index would only delay that.
  static const Project* volatile kept = nullptr;
  kept = new Project(inputs ? open_project(request, *inputs) : open_project(request));
  const Project& project = *kept;
  for (const auto& typed : options.paths) request.paths.push_back(path_in_project(project, typed));

  const Audit judged = judge_project(project, request);
  stopwatch.start("report");
  Report report = make_report(project, request, judged);
  if (has_format(destinations, "patch")) report.patch = make_patch(project, report.findings);
  if (options.with_graph || has_format(destinations, "html")) {
    report.graph = std::make_shared<const GraphData>(export_graph(*project.docs));
    report.coverage = std::make_shared<const Coverage>(coverage_of(*project.code));
  }
  Transcript transcript = tell(report, destinations, options);
  for (const auto& gap : report.not_checked) {
    const File* file = project.files->find(gap.what);
    if (file && file->is_unreadable()) transcript.unreadable.push_back(gap.what);
  }
  return transcript;
}

}  // namespace

int run_check(const Options& options) {
  const auto destinations = destinations_of(options);
  const std::string& folder = options.request.probes.cache_folder;
  Cache::shared().open(folder.empty() ? "" : folder + "/entries");
  Stopwatch stopwatch(options.timings, "reading");
  const TranscriptSlot slot(options);
  auto transcript = slot.load();
  if (transcript) {
    stopwatch.start("replay");
  } else {
    transcript = audit(options, destinations, slot.inputs(), stopwatch);
    slot.store(*transcript);
    Cache::shared().trim();
  }
  return transcript->play();
}

}  // namespace checkdocs
