// An op or kernel that no test reaches. Where the docs promise it, the finding is `untested-claim`'s.

#include <set>

#include "base/spelling.h"
#include "base/targets.h"
#include "graph/kernels/backing.h"
#include "graph/word_index.h"
#include "rules/ops/op_claims.h"
#include "rules/tests/backing_words.h"

namespace checkdocs::rules {
namespace {

// The devices for which the docs answer for an op; "" among them if they promise anything at all.
using Promises = std::unordered_map<const Op*, std::set<std::string>>;

Promises promises_of(const Context& context) {
  Promises promises;
  for (const OpClaim& claim : context.docs.view<OpClaims>().all()) {
    if (claim.may_mean_a_wrapper || !is_read_plainly(claim, context)) continue;
    for (const Target& target : claim.targets) promises[claim.op].insert({target.device, ""});
  }
  return promises;
}

bool is_promised(const Promises& promises, const Op& op, const std::string& device, const Backings& backings) {
  const auto* devices = lookup(promises, &op);
  if (!devices) return false;
  // With no test at all, any claim about it has a finding already.
  return devices->contains(device) || (device != "cpu" && devices->contains(std::string(some_gpu))) ||
         backings.of(op, {}).status != Support::backed;
}

Verdict judge(const Op& op, const Backings& backings, const Promises& promises) {
  const auto devices = backings.devices_of(op);
  std::vector<std::string> untested;
  Verdict verdict = verified({}, "a test reaches it");
  for (const auto& device : devices) {
    const Backing backing = backings.of(op, device);
    if (backing.status == Support::backed) {
      verdict.because(fmt::format("{}: {}", device, describe_path(backing)), backing.test->place);
    } else if (backing.status == Support::unknown) {
      verdict = unknown(backing.why);
    } else if (is_promised(promises, op, device, backings)) {
      verdict = unknown("the docs promise it, so it is judged there");
    } else {
      untested.push_back(device);
    }
  }
  if (untested.empty()) return verdict;

  const bool has_device = !is_one_of(untested.front(), {any_device, no_device});
  const std::string where = has_device ? " on " + replace_all(upper(join(untested, ",")), ",", " or ") : "";
  verdict = with_nearest_test(drifted("no test backs `{}`{}", op.name, where), backings, op,
                              {has_device ? untested.front() : "", ""});
  for (const Op* kernel : backings.kernels_of(op)) {
    if (backings.of(*kernel, kernel->devices().front()).status == Support::backed) continue;
    verdict.because(fmt::format("it leads to `{}`", kernel->name), kernel->place);
  }
  return std::move(verdict).fixed_by(fmt::format("Add a test that runs it{}, or remove it if nothing uses it", where));
}

// A file with a run of CUDA kernels that nothing reaches is a toolbox, kept whole for others or launched out of sight.
std::set<const File*> toolboxes_of(const Backings& backings) {
  constexpr size_t fewest_kernels = 5;
  std::unordered_map<const File*, size_t> unreached;
  std::set<const File*> toolboxes;
  for (const Op* op : backings.principals()) {
    if (op->kind != Op::Kind::cuda_kernel || backings.of(*op, {}).status != Support::unbacked) continue;
    if (++unreached[op->place.file] == fewest_kernels) toolboxes.insert(op->place.file);
  }
  return toolboxes;
}

// A kernel whose name or path says that it is not, or no longer, meant to run. An op is offered to users whatever its
// name.
bool is_shelved(const Op& op) {
  return op.is_kernel() &&
         std::ranges::any_of(name_parts(fmt::format("{}/{}", op.place.file->path(), op.short_name())),
                             [](const std::string& part) {
                               return is_one_of(part, {"wip", "old", "unused", "deprecated", "legacy", "debug"});
                             });
}

// A C++ test may call the function behind an op, by the op's own name, without going through the dispatcher.
bool may_be_called_natively(const Op& op, const Codebase& code) {
  const std::string call = op.name + "(";
  return !op.is_kernel() &&
         std::ranges::any_of(code.view<WordIndex>().files_with(op.short_name(), use::token), [&](const File* file) {
           return file->role() == Role::test && file->language() == Language::cpp &&
                  contains(file->text().view(), call);
         });
}

void run(const Context& context, Ledger& ledger) {
  const auto& ops = context.code.view<Ops>().all();
  const auto is_wanted = [&](const Op& op) { return context.wants(*op.place.file); };
  if (std::none_of(ops.begin(), ops.end(), is_wanted)) return;
  const auto& backings = context.code.view<Backings>();
  const Promises promises = promises_of(context);
  const auto toolboxes = toolboxes_of(backings);
  for (const Op* op : backings.principals()) {
    Verdict verdict = judge(*op, backings, promises);
    if (verdict.outcome == Verdict::Outcome::drifted && op->is_kernel() && toolboxes.contains(op->place.file)) {
      verdict = unknown("so many kernels of its file are unreached that their callers may be elsewhere");
    }
    if (verdict.outcome == Verdict::Outcome::drifted && is_shelved(*op))
      verdict = unknown("its name marks it as shelved");
    if (verdict.outcome == Verdict::Outcome::drifted && may_be_called_natively(*op, context.code))
      verdict = unknown("a C++ test calls a function of its name");
    ledger.record(op->place, op->name, std::move(verdict));
  }
}

}  // namespace

extern const Rule untested_kernel{"untested-kernel", "tests", Severity::info, "An op or kernel that no test reaches",
                                  run};

}  // namespace checkdocs::rules
