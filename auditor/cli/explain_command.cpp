#include <array>

#include "base/error.h"
#include "base/regex.h"
#include "base/unicode.h"
#include "cli/commands.h"
#include "cli/paths.h"
#include "cli/terminal.h"
#include "engine/audit.h"
#include "reports/wording.h"
#include "rules/table.h"

namespace checkdocs {
namespace {

std::string explain(const Rule& rule, const Judgement& judgement) {
  constexpr std::array outcomes{"verified", "drifted", "unknown"};
  const auto& [place, subject, verdict] = judgement;
  const Position position = place.file->text().position(place.span.begin);
  std::string out =
      printable(fmt::format("{}:{}:{}: `{}` is {} ({})", place.file->path(), position.line, position.column, subject,
                            outcomes[static_cast<size_t>(verdict.outcome)], rule.id));
  const auto note = [&](const std::string& text) { out += "\n  " + printable(text); };
  if (!verdict.message.empty()) note(verdict.message);
  if (verdict.target) note(fmt::format("see {}:{}", verdict.target.file->path(), verdict.target.line()));
  for (const auto& evidence : verdict.evidence) note(describe(evidence));
  if (!verdict.fix.empty()) note("fix: " + verdict.fix);
  return out + "\n";
}

std::string explain_line(const Options& options, const std::string& file, size_t line) {
  Request request = options.request;
  const Project project = open_project(request);
  request.paths = {path_in_project(project, file)};
  std::string out;
  for (const Audit audit = judge_project(project, request); const auto& [rule, judgements] : audit.runs) {
    for (const auto& judgement : judgements) {
      if (judgement.place.line() == line) out += explain(*rule, judgement);
    }
  }
  return out.empty() ? printable(fmt::format("{}:{}: no rule finds a claim on this line", file, line)) + "\n" : out;
}

}  // namespace

int run_explain(const Options& options) {
  if (const Rule* rule = find_rule(options.argument)) {
    write_output(options.output, page_of(*rule));
  } else if (const auto place = Regex(R"((.+?):(\d{1,9})(?::\d+)?)").match(options.argument)) {
    write_output(options.output, explain_line(options, std::string(place[1]), std::stoul(std::string(place[2]))));
  } else {
    throw Error("`{}` is neither FILE:LINE nor a rule{}", options.argument,
                did_you_mean(options.argument, rule_names()));
  }
  return 0;
}

}  // namespace checkdocs
