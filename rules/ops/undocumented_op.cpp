// An op that the code has, and that the table which lists its siblings lacks.
#include "rules/ops/support_table.h"
#include "rules/ops/unlisted_ops.h"

namespace checkdocs {
namespace {

void run(const Context& context, Ledger& ledger) {
  judge_missing_rows(context, ledger);
  judge_unlisted_ops(context, ledger);
}

}  // namespace

namespace rules {
extern const Rule undocumented_op{.id = "undocumented-op",
                                  .family = "ops",
                                  .severity = Severity::info,
                                  .summary = "An op that the support table does not list",
                                  .run = run};
}

}  // namespace checkdocs
