#include "rules/ops/unlisted_ops.h"

#include <map>
#include <set>

#include "rules/ops/op_claims.h"

namespace checkdocs {
namespace {

// Nobody calls a private op, or the gradient of another, by name.
bool is_public(const Op& op) {
  const auto name = op.short_name();
  return op.kind == Op::Kind::registered && !op.implementations.empty() && !name.starts_with('_') &&
         !contains(name, "backward") && !contains(name, "_bwd") && !name.ends_with("_grad");
}

struct Family {
  std::vector<const Op*> ops;
  std::set<const Op*> listed;
  Place last_row;
};

}  // namespace

void judge_unlisted_ops(const Context& context, Ledger& ledger) {
  std::map<std::string_view, Family> families;
  for (const Op& op : context.code.view<Ops>().all()) {
    if (is_public(op)) families[op.name_space()].ops.push_back(&op);
  }
  for (const OpClaim& claim : context.docs.view<OpClaims>().all()) {
    if (claim.table == no_block || !is_public(*claim.op) || !rules::is_read_plainly(claim, context)) continue;
    Family& family = families[claim.op->name_space()];
    family.listed.insert(claim.op);
    family.last_row = claim.place;
  }
  for (const auto& [name_space, family] : families) {
    // A table of a few highlights does not set out to be complete.
    if (family.listed.size() < 2 || family.listed.size() * 3 < family.ops.size() * 2) continue;
    const File& page = *family.last_row.file;
    for (const Op* op : family.ops) {
      if (family.listed.contains(op) || find_word(page.text().view(), op->short_name()) != npos) continue;
      ledger.record(op->place, op->name,
                    drifted("`{}` is not in the support table", op->name)
                        .because(fmt::format("the table has {} of the {} public ops of `{}`", family.listed.size(),
                                             family.ops.size(), name_space),
                                 family.last_row)
                        .fixed_by(fmt::format("Add a row for it to {}", page.path())));
    }
  }
}

}  // namespace checkdocs
