// The docs say that an op runs on a device for which it has no implementation.

#include "rules/ops/op_claims.h"
#include "rules/ops/support_table.h"

namespace checkdocs::rules {
namespace {

Verdict judge(const OpClaim& claim, const Context& /*context*/) {
  const Op& op = *claim.op;
  std::vector<std::string> missing;
  bool is_decided = true;
  for (const auto& [device, dtype] : claim.targets) {
    const std::string name = describe({device, ""});
    if (claim.rules_out(device) && !holds(missing, name)) missing.push_back(name);
    is_decided = is_decided && (device.empty() || op.implementation_for(device));
  }
  if (missing.empty()) {
    return is_decided ? verified(op.place, "it is implemented for each device that is named")
                      : unknown("a wrapper, a fallback or a computed registration may serve that device");
  }

  const std::string devices = join(missing, " or ");
  auto verdict = drifted("`{}` has no implementation for {}", claim.name, devices);
  if (op.implementations.empty()) verdict.because(fmt::format("`{}` has only a schema", op.name), op.place);
  for (const auto& [device, place] : op.implementations) {
    verdict.because(fmt::format("`{}` is implemented for {}", op.name, describe({device, ""})), place);
  }
  return std::move(verdict).fixed_by(fmt::format("Stop claiming {}, or register an implementation", devices));
}

void run(const Context& context, Ledger& ledger) {
  judge_op_claims(context, ledger, judge);
  judge_support_tables(context, ledger);
}

}  // namespace

extern const Rule support_mismatch{"support-mismatch", "ops", Severity::critical,
                                   "A claim of support that the code does not implement", run};

}  // namespace checkdocs::rules
