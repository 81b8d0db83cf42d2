// `ns::op` or `torch.ops.ns.op` in prose or a label, when the namespace is ours and has no such op.

#include "base/regex.h"
#include "code/outline.h"
#include "graph/history/op_history.h"
#include "graph/kernels/ops.h"
#include "graph/names/name_claims.h"
#include "graph/word_index.h"
#include "rules/ops/support_table.h"

namespace checkdocs::rules {
namespace {

struct OpMention {
  Mention mention;
  std::string_view name_space;
  std::string_view name;

  bool may_be_cpp() const { return contains(mention.text, "::"); }
};

// A wrapper of the project's own may register it, or an example or a test; and C++ may share the namespace.
bool lives_elsewhere(const OpMention& op, const Codebase& code) {
  const std::string quoted = fmt::format("{}::{}", op.name_space, op.name);
  for (const File* file : code.view<WordIndex>().files_with(op.name)) {
    const auto text = file->text().view();
    const bool is_cpp = file->language() == Language::cpp;
    if (is_cpp && op.may_be_cpp() && find_word(text, op.name_space) != npos) return true;
    if (file->role() != Role::product && contains(text, fmt::format("\"{}(", op.name))) return true;
    for (const Unit& unit : outline_of(*file).units) {
      const auto spells_it = [&](const UnitReference& reference) { return before(reference.text, ".") == quoted; };
      if (std::any_of(unit.references.begin(), unit.references.end(), spells_it)) return true;
    }
  }
  return false;
}

// With no history of it, only a namespace that we see whole, and a name that is not made up, can condemn it.
std::optional<std::string> reason_to_doubt(const OpMention& op, const NameClaims& claims, const File& page,
                                           const Codebase& code) {
  static const Regex placeholder(
      R"((?i)(^|_)(my|your|new|some|foo|bar|baz|xxx+|name|custom|example|op|ops)(_|$)|^\w$)");
  if (code.view<Ops>().is_open(op.name_space)) return "the namespace has ops whose names are computed";
  if (placeholder.is_in(op.name) || claims.is_illustration(op.mention)) return "it is only an illustration";
  for (const Block& block : page.document().blocks) {
    const bool shows_it =
        block.kind == Block::Kind::code && contains(block.text.view(), fmt::format("::{}\"", op.name));
    if (shows_it || (block.kind == Block::Kind::code && contains(block.text.view(), fmt::format("\"{}(", op.name)))) {
      return "the page's own code registers it";
    }
  }
  return std::nullopt;
}

std::optional<Verdict> judge(const OpMention& op, const File& page, const Context& context) {
  const auto& ops = context.code.view<Ops>();
  const auto& claims = page.facts(read_name_claims);
  if (const Op* found = ops.find(fmt::format("{}::{}", op.name_space, op.name))) return verified(found->place);
  if (op.may_be_cpp() && std::any_of(op.name.begin(), op.name.end(), is_upper)) return std::nullopt;
  if (auto excuse = claims.excuse(op.mention)) return unknown(std::move(*excuse));
  if (lives_elsewhere(op, context.code)) return unknown("it is no op that can be seen, but the code has the name");
  const auto removal = removal_of_op(context.code, op.name_space, op.name);
  if (auto doubt = removal ? std::nullopt : reason_to_doubt(op, claims, page, context.code))
    return unknown(std::move(*doubt));

  const Op* sibling = nullptr;
  const Op* similar = nullptr;
  for (const Op& other : ops.all()) {
    if (other.name_space() != op.name_space) continue;
    if (!sibling) sibling = &other;
    if (!removal && edit_distance(op.name, other.short_name(), 1) <= 1) similar = &other;
  }
  auto verdict = drifted("`{}` is {} registered op", op.mention.text, removal ? "no longer a" : "not a")
                     .because(fmt::format("the namespace `{}` has no `{}`", op.name_space, op.name),
                              sibling ? sibling->place : Place());
  if (removal) verdict.because(*removal);
  if (similar) return std::move(verdict).fixed_by(fmt::format("Write `{}`, if that is what is meant", similar->name));
  return std::move(verdict).fixed_by("Name the op that took its place, or drop the mention");
}

void judge_page(const File& page, const Context& context, Ledger& ledger) {
  static const Regex spelling(R"((?:^|[^\w:.])(torch\.ops\.(\w+)\.(\w+)|(\w+)::(\w+)))");
  for (const Block& block : page.document().blocks) {
    if (!block.is_prose() || (block.kind == Block::Kind::cell && has_support_table(context.config, page))) continue;
    for (const Match& match : spelling.find_all(block.text.view())) {
      const size_t group = match[2].empty() ? 4 : 2;
      const Span range = block.text.range_of(match[1]);
      const auto trail = block.text.view().substr(range.end);
      const bool is_partial = trail.starts_with("::") || (!trail.empty() && contains("*<{", trail[0]));
      if (is_partial || !context.code.view<Ops>().owns_namespace(match[group])) continue;
      const OpMention op{{.text = std::string(match[1]),
                          .span = block.text.source(range),
                          .block = page.document().id_of(block),
                          .offset = range.begin},
                         match[group],
                         match[group + 1]};
      if (auto verdict = judge(op, page, context))
        ledger.record({&page, op.mention.span}, op.mention.text, std::move(*verdict));
    }
  }
}

void run(const Context& context, Ledger& ledger) {
  judge_stale_rows(context, ledger);
  if (context.code.view<Ops>().all().empty()) return;
  context.each_page([&](const File& page) { judge_page(page, context, ledger); });
}

}  // namespace

extern const Rule stale_op{"stale-op", "ops", Severity::warning, "An op that its namespace does not have", run};

}  // namespace checkdocs::rules
