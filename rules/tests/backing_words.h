// How the rules about tests word what reachability found.
#pragma once

#include <string>

#include "graph/kernels/backing.h"
#include "prose/support_claims.h"
#include "rules/verdict.h"

namespace checkdocs::rules {

// "test_layer -> Layer -> ns::op".
std::string describe_path(const Backing& backing);

// Adds the test that comes closest to backing an op for a target, or that there is none.
Verdict with_nearest_test(Verdict verdict, const Backings& backings, const Op& op, const Target& target);

}  // namespace checkdocs::rules
