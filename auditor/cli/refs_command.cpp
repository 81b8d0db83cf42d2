#include <fmt/format.h>

#include "base/error.h"
#include "base/unicode.h"
#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/terminal.h"
#include "engine/references.h"

namespace checkdocs {
namespace {

// The line of a place, cut at spaces if it is long.
std::string excerpt_at(Place place) {
  constexpr size_t margin = 60;
  const Text& text = place.file->text();
  const auto line = text.line(place.line());
  const size_t at = place.span.begin - text.line_span(place.line()).begin;
  const size_t begin = at > margin ? std::min(line.find(' ', at - margin), at) : 0;
  const size_t end = std::min(line.find(' ', at + place.span.size() + margin), line.size());
  return fmt::format("{}{}{}", begin > 0 ? "..." : "", trim(line.substr(begin, end - begin)),
                     end < line.size() ? "..." : "");
}

}  // namespace

int run_refs(const Options& options) {
  std::string name(trim(options.argument));
  if (name.empty()) throw Error("`refs` needs a symbol, a path or a variable to look for");
  const Project project = open_project(options.request);
  if (name.starts_with('/') || name.starts_with("../")) name = path_in_project(project, name);

  std::string out;
  Place last;
  for (const Place place : find_references(*project.docs, name)) {
    if (last.file == place.file && last.line() == place.line()) continue;
    last = place;
    const Position position = place.file->text().position(place.span.begin);
    out +=
        printable(fmt::format("{}:{}:{}: {}", place.file->path(), position.line, position.column, excerpt_at(place))) +
        "\n";
  }
  if (out.empty()) print_notice("note", fmt::format("no doc mentions `{}`", name));
  write_output(options.output, out);
  return 0;
}

}  // namespace checkdocs
