#include "rules/ops/op_claims.h"

#include "rules/ops/support_table.h"

namespace checkdocs::rules {

bool is_read_plainly(const OpClaim& claim, const Context& context) {
  return claim.table == no_block || !has_support_table(context.config, *claim.place.file);
}

void judge_op_claims(const Context& context, Ledger& ledger, Verdict (*judge)(const OpClaim&, const Context&)) {
  for (const OpClaim& claim : context.docs.view<OpClaims>().all()) {
    if (claim.targets.empty() || !holds(context.pages, claim.place.file) || !is_read_plainly(claim, context)) continue;
    ledger.record(claim.place, claim.name, judge(claim, context));
  }
}

}  // namespace checkdocs::rules
