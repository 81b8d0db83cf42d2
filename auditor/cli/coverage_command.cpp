#include "base/error.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/project.h"
#include "graph/kernels/backing.h"
#include "reports/coverage.h"

namespace checkdocs {

int run_coverage(const Options& options) {
  const std::string& format = options.format;
  if (!is_one_of(format, {"", "text", "markdown", "json"})) {
    throw Error("`coverage` has no format `{}`; use text, markdown or json", format);
  }
  const auto render = format == "json"       ? render_coverage_json
                      : format == "markdown" ? render_coverage_markdown
                                             : render_coverage_text;
  const Project project = open_project(options.request);
  write_output(options.output, render(coverage_of(*project.code)));
  return 0;
}

}  // namespace checkdocs
