#pragma once

#include <string>
#include <vector>

#include "graph/docs.h"
#include "graph/kernels/ops.h"
#include "prose/support_claims.h"

namespace checkdocs {

// A page says that an op works on some devices, or with some dtypes.
struct OpClaim {
  Place place;  // of the name
  std::string name;
  const Op* op = nullptr;
  std::vector<Target> targets;  // none if its row says only no
  BlockId table = no_block;
  // The name is also that of a Python function which may choose another path, or move its tensors first.
  bool may_mean_a_wrapper = false;

  // Whether the code shows that the op cannot run on a device.
  bool rules_out(std::string_view device) const;
};

// The claims of every page but changelogs and their like, by page and place. A view of the docs.
class OpClaims {
 public:
  explicit OpClaims(const Docs& docs);

  const std::vector<OpClaim>& all() const { return all_; }

 private:
  std::vector<OpClaim> all_;
};

// "CUDA", "bfloat16 on CUDA".
std::string describe(const Target& target);

}  // namespace checkdocs
