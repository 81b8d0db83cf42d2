// An op or kernel that no test reaches. Where the docs promise it, the finding is `untested-claim`'s.

#include <map>
#include <set>

#include "base/path.h"
#include "base/regex.h"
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

// Whether any code names it, besides its definition. A Python file that defines a namesake means that one.
bool has_launcher(const Op& kernel, const Codebase& code) {
  const auto name = kernel.short_name();
  const std::string namesake = fmt::format("def {}(", name);
  const auto may_launch = [&](const File* file) {
    return file != kernel.place.file && !contains(file->text().view(), namesake);
  };
  if (std::ranges::any_of(code.view<WordIndex>().files_with(name, use::token), may_launch)) return true;
  const Text& text = kernel.place.file->text();
  size_t in_code = 0;
  for (size_t at = find_word(text.view(), name); at != npos; at = find_word(text.view(), name, at + 1)) {
    const auto line = trim_left(text.line(text.line_of(at)));
    if (!line.starts_with("//") && !line.starts_with("# ")) ++in_code;
  }
  return in_code > 1;
}

// A kernel whose name or path says that it is not, or no longer, meant to run in earnest. An op is offered to users
// whatever its name.
bool is_shelved(const Op& op) {
  static const Regex word(
      "wip|old|unused|deprecated|legacy|debug|print|dump|studies|scratch|playground|educational|reference|testing");
  return std::ranges::any_of(name_parts(fmt::format("{}/{}", op.place.file->path(), op.short_name())),
                             [](const std::string& part) { return word.is_all_of(part); });
}

// A C++ test may call the function behind an op, by the op's own name, without going through the dispatcher.
bool may_be_called_natively(const Op& op, const Codebase& code) {
  const std::string call = op.name + "(";
  return std::ranges::any_of(code.view<WordIndex>().files_with(op.short_name(), use::token), [&](const File* file) {
    return file->role() == Role::test && file->language() == Language::cpp && contains(file->text().view(), call);
  });
}

// A program that launches a kernel may well be its check, and a string that calls it is code for a generator.
bool is_launched_unseen(const Op& kernel, const Codebase& code) {
  static const Regex program(R"((?m)^int main\()");
  const auto& words = code.view<WordIndex>();
  const auto name = kernel.short_name();
  const Regex generated_call(fmt::format(R"((?m)^[^#/\n]*["'][\w. =]*\b{}[(<])", Regex::escape(name)));
  return std::ranges::any_of(
             words.files_with(name, use::token),
             [](const File* file) { return file->role() != Role::example && program.is_in(file->text().view()); }) ||
         std::ranges::any_of(words.files_with(name, use::string), [&](const File* file) {
           return file != kernel.place.file && generated_call.is_in(file->text().view());
         });
}

// The kernels that nothing reaches, where there is a run of them. A file or folder of such is a toolbox, kept whole for
// others. If many CUDA kernels have launchers, the project reaches those in a way that we do not see; and if several
// kernels have none, it keeps spares, as any large collection of CUDA kernels does.
std::set<const Op*> runs_of_unreached(const Backings& backings, const Codebase& code) {
  struct Run {
    size_t shortest = 0;
    std::vector<const Op*> kernels;
  };
  std::map<std::string_view, Run> by_place;
  Run launched{6};
  constexpr std::ptrdiff_t a_collection = 20;
  Run spare{std::ranges::count(code.view<Ops>().all(), Op::Kind::cuda_kernel, &Op::kind) >= a_collection ? 1U : 3U};
  Run spare_in_triton{3};
  for (const Op* op : backings.principals()) {
    if (!op->is_kernel() || backings.of(*op, {}).status != Support::unbacked) continue;
    const std::string_view path = op->place.file->path();
    by_place.try_emplace(path, Run{op->kind == Op::Kind::triton_kernel ? 4U : 5U}).first->second.kernels.push_back(op);
    by_place.try_emplace(folder_of(path), Run{10}).first->second.kernels.push_back(op);
    if (op->kind != Op::Kind::triton_kernel) {
      (has_launcher(*op, code) ? launched : spare).kernels.push_back(op);
    } else if (!has_launcher(*op, code)) {
      spare_in_triton.kernels.push_back(op);
    }
  }
  std::set<const Op*> in_runs;
  const auto add = [&](const Run& run) {
    if (run.kernels.size() >= run.shortest) in_runs.insert(run.kernels.begin(), run.kernels.end());
  };
  for (const auto& [place, run] : by_place) add(run);
  add(launched);
  for (Run* run : {&spare, &spare_in_triton}) {
    std::erase_if(run->kernels, [&](const Op* op) {
      return in_runs.contains(op) || is_shelved(*op) || is_launched_unseen(*op, code);
    });
    add(*run);
  }
  return in_runs;
}

// Why an op that no test is seen to reach is not reported; empty if it is.
std::string excuse_for(const Op& op, const std::set<const Op*>& in_runs, const Codebase& code) {
  if (!op.is_kernel()) return may_be_called_natively(op, code) ? "a C++ test calls a function of its name" : "";
  if (in_runs.contains(&op))
    return "so many kernels like it are unreached that they may be spares, or called elsewhere";
  if (is_shelved(op)) return "its name marks it as shelved, or as an aid to debugging";
  return is_launched_unseen(op, code) ? "a program of its own, or generated code, launches it" : "";
}

void run(const Context& context, Ledger& ledger) {
  const auto& ops = context.code.view<Ops>().all();
  const auto is_wanted = [&](const Op& op) { return context.wants(*op.place.file); };
  if (std::none_of(ops.begin(), ops.end(), is_wanted)) return;
  const auto& backings = context.code.view<Backings>();
  const Promises promises = promises_of(context);
  const auto in_runs = runs_of_unreached(backings, context.code);
  for (const Op* op : backings.principals()) {
    Verdict verdict = judge(*op, backings, promises);
    if (verdict.outcome == Verdict::Outcome::drifted) {
      if (auto excuse = excuse_for(*op, in_runs, context.code); !excuse.empty()) verdict = unknown(std::move(excuse));
    }
    ledger.record(op->place, op->name, std::move(verdict));
  }
}

}  // namespace

extern const Rule untested_kernel{"untested-kernel", "tests", Severity::info, "An op or kernel that no test reaches",
                                  run};

}  // namespace checkdocs::rules
