#include "graph/kernels/op_claims.h"

#include "base/parallel.h"
#include "base/regex.h"
#include "base/targets.h"
#include "code/literals.h"
#include "code/outline.h"
#include "graph/file_answers.h"
#include "graph/word_index.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

// The one op that a name means: `ns::op`, `torch.ops.ns.op`, `package.op` or `op`.
const Op* resolve(std::string_view name, const Ops& ops, const Files& files) {
  if (const Op* op = ops.find(before(name, "."))) return op;
  if (name.starts_with("torch.ops.")) {
    const auto parts = split(name, ".");
    return parts.size() > 3 ? ops.find(std::string(parts[2]) + "::" + std::string(parts[3])) : nullptr;
  }
  auto candidates = ops.named(last_name(name));
  const auto root = name.substr(0, name.find_first_of(".:"));
  const bool is_qualified = root.size() < name.size();
  std::erase_if(candidates, [&](const Op* op) {
    if (root == "torch" || root == "aten") return op->name_space() != "aten";
    if (contains(name, "::")) return !op->is_kernel();
    return is_qualified && root != op->name_space() && files.ending_with(root).empty();
  });
  // An op is often bound, or has a kernel, under its own name.
  if (candidates.size() > 1 && candidates[0]->kind != candidates[1]->kind) candidates.resize(1);
  return candidates.size() == 1 ? candidates[0] : nullptr;
}

bool may_mean_a_wrapper(std::string_view name, const Op& op, const Codebase& code) {
  static const Regex diverts(R"(\b(if|try|match)\b|\.(to|cpu|cuda)\()");
  const auto function = last_name(name);
  if (contains(name, "::") || name.starts_with("torch.ops.") || holds(op.handles, function)) return false;
  for (const File* file : code.view<WordIndex>().files_with(function, use::definition)) {
    if (file->language() != Language::python || file->role() != Role::product) continue;
    for (const Unit& unit : outline_of(*file).units) {
      if (unit.name != function || unit.kernel != Unit::Kernel::none || unit.parent != no_unit) continue;
      const auto text = file->text().slice(unit.span);
      const bool calls_it = contains(text, "." + std::string(op.short_name()));
      if (!calls_it || diverts.is_in(text)) return true;
    }
  }
  return false;
}

const std::vector<SupportStatement>& statements_in(const File& page, const std::vector<std::string>& devices) {
  return answer_of<std::vector<SupportStatement>>(page, join(devices, " "), [&] {
    return is_record_page(page.path(), page.document()) ? std::vector<SupportStatement>()
                                                        : read_support_statements(page.document(), devices);
  });
}

std::vector<OpClaim> claims_of(const File& page, const Codebase& code) {
  const auto& ops = code.view<Ops>();
  std::vector<OpClaim> claims;
  for (const auto& statement : statements_in(page, ops.devices())) {
    const size_t first = claims.size();
    for (const auto& [name, span] : statement.names) {
      const Op* op = resolve(name, ops, code.files());
      if (!op ||
          std::any_of(claims.begin() + first, claims.end(), [&](const OpClaim& other) { return other.op == op; }))
        continue;
      claims.push_back(
          {{&page, span}, name, op, statement.targets, statement.table, may_mean_a_wrapper(name, *op, code)});
    }
    if (statement.table == no_block && claims.size() > first + 1) claims.resize(first);
  }
  return claims;
}

}  // namespace

bool OpClaim::rules_out(std::string_view device) const {
  return !device.empty() && !may_mean_a_wrapper && !op->may_have_more_devices && !op->implementation_for(device) &&
         !op->implementation_for(private_device);
}

OpClaims::OpClaims(const Docs& docs) {
  if (docs.code().view<Ops>().all().empty()) return;
  for (auto& claims : parallel_map(docs.pages(), [&](const File* page) { return claims_of(*page, docs.code()); })) {
    std::move(claims.begin(), claims.end(), std::back_inserter(all_));
  }
}

std::string describe(const Target& target) {
  const std::string device = target.device == some_gpu ? "a GPU" : upper(target.device);
  if (target.dtype.empty()) return device.empty() ? "any device" : device;
  return device.empty() ? target.dtype : target.dtype + " on " + device;
}

}  // namespace checkdocs
