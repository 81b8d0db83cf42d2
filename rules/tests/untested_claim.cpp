// The docs promise a device or dtype for an op, and no test that runs reaches the op with it.

#include "graph/kernels/backing.h"
#include "rules/ops/op_claims.h"
#include "rules/ops/support_table.h"
#include "rules/tests/backing_words.h"

namespace checkdocs::rules {
namespace {

Verdict judge(const OpClaim& claim, const Context& context) {
  const auto& backings = context.code.view<Backings>();
  const Op& op = *claim.op;
  std::vector<Target> untested;
  Verdict verdict = verified(op.place, "a test reaches it");
  for (const Target& target : claim.targets) {
    // What is not implemented is `support-mismatch`'s; and a device with no test has none for any dtype.
    if (claim.rules_out(target.device) || holds(untested, Target{target.device, ""})) continue;
    const Backing backing = backings.of(op, target.device, target.dtype);
    const bool may_go_elsewhere = claim.may_mean_a_wrapper || (op.is_kernel() && target.device == "cpu");
    if (backing.status == Support::backed) {
      verdict.because(fmt::format("{}: {}", describe(target), describe_path(backing)), backing.test->place);
    } else if (backing.status == Support::unknown || may_go_elsewhere) {
      verdict = unknown(backing.why.empty() ? "the name may mean a wrapper that takes another path" : backing.why);
    } else {
      untested.push_back(target);
    }
  }
  if (untested.empty()) {
    return verdict.evidence.empty() && verdict.target ? unknown("there is no implementation to test") : verdict;
  }

  std::vector<std::string> names;
  names.reserve(untested.size());
  for (const Target& target : untested) names.push_back(describe(target));
  const std::string promised = join(names, " or ");
  return with_nearest_test(drifted("no test backs `{}` for {}", claim.name, promised)
                               .because(fmt::format("`{}` is defined here", op.name), op.place),
                           backings, op, untested.front())
      .fixed_by(fmt::format("Add a test that runs `{}` for {}, or stop claiming it", claim.name, promised));
}

void run(const Context& context, Ledger& ledger) {
  judge_op_claims(context, ledger, judge);
  judge_untested_rows(context, ledger);
}

}  // namespace

extern const Rule untested_claim{"untested-claim", "tests", Severity::warning,
                                 "A claim of support that no test reaches", run};

}  // namespace checkdocs::rules
