#include "rules/tests/backing_words.h"

#include "graph/kernels/op_claims.h"

namespace checkdocs::rules {

std::string describe_path(const Backing& backing) { return backing.test->name + " -> " + join(backing.via, " -> "); }

Verdict with_nearest_test(Verdict verdict, const Backings& backings, const Op& op, const Target& target) {
  if (const Test* test = backings.of(op, target.device, target.dtype).test) {
    const auto* state = test->voiding == Voiding::skipped ? "always skipped" : "expected to fail";
    return std::move(verdict).because(fmt::format("`{}` would reach it, but is {}", test->name, state), test->place);
  }
  if (const Test* test = backings.of(op, {}).test) {
    return std::move(verdict).because(fmt::format("`{}` reaches it, but never for {}", test->name, describe(target)),
                                      test->place);
  }
  return std::move(verdict).because("no test refers to it, directly or through other code");
}

}  // namespace checkdocs::rules
