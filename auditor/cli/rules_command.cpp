#include "cli/commands.h"
#include "cli/terminal.h"
#include "rules/table.h"

namespace checkdocs {

int run_rules(const Options& options) {
  std::string out;
  std::string_view family;
  for (const Rule* rule : all_rules()) {
    if (rule->family != family) out += fmt::format("{}\n", family = rule->family);
    out += fmt::format("  {:<22}{:<10}{}{}\n", rule->id, to_string(rule->severity), rule->summary,
                       rule->only_if_selected ? " (only with --select)" : "");
  }
  write_output(options.output, out + "\n`check-docs explain RULE` tells more.\n");
  return 0;
}

}  // namespace checkdocs
